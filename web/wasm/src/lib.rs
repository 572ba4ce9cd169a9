//! The library as the page calls it: one function from a request to its reply, both in JSON.
//!
//! `web/src/library/protocol.ts` states the same requests and replies for TypeScript.

mod answers;
mod failure;
mod game;
mod keywords;
mod pictures;
mod problems;
mod puzzles;

use knightsat::Options;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Read(problems::Read),
    Describe(problems::Describe),
    Draw(pictures::Draw),
    Solve(answers::Solve),
    Count(answers::Count),
    Encode(answers::Encode),
    Play(game::Play),
    Generate(puzzles::Generate),
}

/// Answers a request such as `{"solve": {…}}` with `{"Ok": reply}` or `{"Err": failure}`.
#[wasm_bindgen]
pub fn reply(request: &str, megabytes: u32) -> String {
    match serde_json::from_str(request) {
        Ok(Request::Read(read)) => json(read.run(megabytes)),
        Ok(Request::Describe(describe)) => json(describe.run()),
        Ok(Request::Draw(draw)) => json(draw.run(&Options::default().memory_limit(u64::from(megabytes) << 20))),
        Ok(Request::Solve(solve)) => json(solve.run(megabytes)),
        Ok(Request::Count(count)) => json(count.run(megabytes)),
        Ok(Request::Encode(encode)) => json(encode.run(megabytes)),
        Ok(Request::Play(play)) => json(play.run()),
        Ok(Request::Generate(generate)) => json(generate.run(megabytes)),
        Err(fault) => json::<()>(Err(Failure::Input(format!("the request is malformed: {fault}")))),
    }
}

fn json<T: Serialize>(reply: Result<T>) -> String {
    serde_json::to_string(&reply).expect("a reply has only texts, numbers and lists")
}

/// What a writer of the library writes.
fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<(), knightsat::Error>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(|fault| Failure::Fault(fault.to_string()))
}
