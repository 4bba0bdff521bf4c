//! Terminal input and signals for tilereel's own frontends.
