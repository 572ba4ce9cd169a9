//! `bindgen MODULE.wasm FOLDER` does what `wasm-bindgen --target web` does, and is far quicker to compile.
//!
//! It also packs the module with xz. That takes a quarter less than gzip, and asks nothing of the web server.

use std::{env, error::Error, fs, io::Write, path::Path};

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let bound = Path::new(folder).join("knightsat_web_bg.wasm");
    let mut packer = XzWriter::new(Vec::new(), XzOptions::with_preset(6))?;
    packer.write_all(&fs::read(&bound)?)?;
    Ok(fs::write(bound.with_extension("wasm.xz"), packer.finish()?)?)
}
