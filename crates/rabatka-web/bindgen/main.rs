//! The part of the `wasm-bindgen` command that the page needs.
//!
//! That command must have the very version of the library. Here `Cargo.lock` holds both, and nothing
//! is installed.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: rabatka-bindgen MODULE.wasm FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?)
}
