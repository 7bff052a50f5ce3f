//! Large buffers that are used again once their last reader has let go, since the operating system
//! is slow to hand out fresh pages.

use std::mem;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, Weak};

/// A caller mostly holds one step's rows while it asks for the next.
const MOST_KEPT: usize = 2;

type Shelf = Mutex<Vec<Vec<u8>>>;

/// A source of buffers of one size.
pub struct Spares {
    size: usize,
    shelf: Arc<Shelf>,
}

impl Spares {
    pub fn new(size: usize) -> Self {
        Self { size, shelf: Arc::default() }
    }

    /// A buffer that nobody else holds. It has whatever its last holder left in it.
    pub fn take(&self) -> Buffer {
        let spare = self.shelf.try_lock().ok().and_then(|mut shelf| shelf.pop());
        let bytes = spare.unwrap_or_else(|| vec![0; self.size]);
        Buffer { bytes, home: Arc::downgrade(&self.shelf) }
    }
}

/// Bytes that go back to their [`Spares`], if they have any, when they are dropped.
pub struct Buffer {
    bytes: Vec<u8>,
    home: Weak<Shelf>,
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, home: Weak::new() }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade()
            && let Ok(mut shelf) = home.try_lock()
            && shelf.len() < MOST_KEPT
        {
            shelf.push(mem::take(&mut self.bytes));
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}
