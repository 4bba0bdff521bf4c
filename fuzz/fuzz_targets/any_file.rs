//! Any bytes, as a file of any format. Whatever follows the last `|` is its name.

#![no_main]

use tilereel_imports::{Context, read};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let bar = input.iter().rposition(|&byte| byte == b'|');
    let (content, name) = bar.map_or((input, &[][..]), |at| (&input[..at], &input[at + 1..]));
    let sibling = |_: &str| Some(name.to_vec());
    let context = Context::new(&String::from_utf8_lossy(name)).with_sibling(&sibling);

    let mut items = 0;
    for item in read(content, context) {
        items += 1;
        match item {
            Ok(found) => tilereel_fuzz::check(&found.log),
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                error.whole().into_iter().for_each(tilereel_fuzz::check);
            }
        }
    }
    assert!((1..=content.len().max(1)).contains(&items));
});
