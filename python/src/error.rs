//! Turns the library's errors into the package's exceptions.

use std::io::ErrorKind;

use knightsat::Error;
use pyo3::{PyErr, import_exception};

import_exception!(knightsat._errors, FileError);
import_exception!(knightsat._errors, GaveUp);
import_exception!(knightsat._errors, InputError);
import_exception!(knightsat._errors, InternalError);
import_exception!(knightsat._errors, MissingFileError);
import_exception!(knightsat._errors, Rejected);

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input(_) => InputError::new_err(message),
        Error::Rejected(_) => Rejected::new_err(message),
        Error::GaveUp { limit, .. } => GaveUp::new_err((message, limit.to_string())),
        Error::Io { source, .. } if source.kind() == ErrorKind::NotFound => MissingFileError::new_err(message),
        Error::Io { .. } => FileError::new_err(message),
        _ => InternalError::new_err(message),
    }
}
