//! Files in memory, for a browser, which has no file system.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use super::{Result, check_size};

thread_local! {
    static FILES: RefCell<HashMap<String, Vec<u8>>> = RefCell::default();
}

/// Makes these all the files that there are, by their names without folders. Returns those before.
pub fn mount(files: HashMap<String, Vec<u8>>) -> HashMap<String, Vec<u8>> {
    FILES.replace(files)
}

pub(crate) fn read_file(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = FILES.with_borrow(|files| files.get(&*name).cloned());
    let bytes = bytes.ok_or("has not been added to the page")?;
    check_size(bytes.len() as u64, most_bytes).map(|()| bytes)
}
