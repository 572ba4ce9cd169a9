//! The library as the page calls it: one function from a request to its reply, both in JSON.
//!
//! `web/src/library/protocol.ts` states the same requests and replies for TypeScript.

mod advice;
mod answers;
mod counts;
mod explanations;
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
    Trace(pictures::Trace),
    Solve(answers::Solve),
    Encode(answers::Encode),
    Count(counts::Count),
    Explain(explanations::Explain),
    Play(game::Play),
    Advise(advice::Advise),
    Generate(puzzles::Generate),
    Lay(puzzles::Lay),
}

/// Answers a request such as `{"solve": {…}}` with `{"Ok": reply}` or `{"Err": failure}`.
#[wasm_bindgen]
pub fn reply(request: &str, megabytes: u32) -> String {
    let options = Options::default().memory_limit(u64::from(megabytes) << 20);
    match serde_json::from_str(request) {
        Ok(Request::Read(read)) => json(read.run(megabytes)),
        Ok(Request::Describe(describe)) => json(describe.run()),
        Ok(Request::Draw(draw)) => json(draw.run(&options)),
        Ok(Request::Trace(trace)) => json(trace.run()),
        Ok(Request::Solve(solve)) => json(solve.run(megabytes)),
        Ok(Request::Encode(encode)) => json(encode.run(megabytes)),
        Ok(Request::Count(count)) => json(count.run(megabytes)),
        Ok(Request::Explain(explain)) => json(explain.run(&options)),
        Ok(Request::Play(play)) => json(play.run()),
        Ok(Request::Advise(advise)) => json(advise.run(&options)),
        Ok(Request::Generate(generate)) => json(generate.run(megabytes)),
        Ok(Request::Lay(lay)) => json(lay.run(megabytes)),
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
