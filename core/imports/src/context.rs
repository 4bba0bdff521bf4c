//! A file's name, and the files beside it.

/// Reads a file in the same folder, by its name.
pub(crate) type Sibling<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// What some formats keep outside the file's content.
#[derive(Clone)]
pub struct Context<'a> {
    pub(crate) file_name: String,
    pub(crate) sibling: Sibling<'a>,
}

impl<'a> Context<'a> {
    /// The context of a file of that name, without its folder. A pipe's name may be empty.
    pub fn new(file_name: &str) -> Self {
        Self { file_name: file_name.to_owned(), sibling: &|_| None }
    }

    /// Gives the content of a file beside this one, by name. No name comes from the input.
    #[must_use]
    pub fn with_sibling(self, sibling: &'a dyn Fn(&str) -> Option<Vec<u8>>) -> Self {
        Self { sibling, ..self }
    }
}
