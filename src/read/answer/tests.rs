//! Each spelling of a tour, and each fault.

use std::io::{self, Read};

use super::{Answer, read};
use crate::{
    problem::{Problem, Site},
    runtime::{AnswerInput, Budget, Error, Options, Result},
};

/// The tours of a text, each with its reading.
pub(super) fn tours(problem: &Problem, text: &[u8]) -> Result<Vec<(Vec<Site>, String)>> {
    let mut tours = Vec::new();
    let take = |answer| {
        if let Answer::Tour { sites, reading } = answer {
            tours.push((sites, reading));
        }
    };
    read(problem, text, None, &Budget::unlimited(), take).map(|()| tours)
}

fn board() -> Problem {
    Problem::board(2, 3).piece("wazir".parse().unwrap()).build().unwrap()
}

#[test]
fn a_reading_is_named_unless_it_is_standard() {
    for (text, reading) in [
        ("2 3 4\n1 6 5\n", ""),
        ("YES\n+-+-+-+\n|1|2|3|\n+-+-+-+\n\n|0|5|4|\n", ""),
        ("2x3\n2 3 4\n1 6 5\n", ""),
        ("1. Na1 2. Na2 3.b2 4. c2 5. c1 6. b1.", ""),
        ("Path: a1 - a2 - b2 - c2 - c1 - b1", ""),
        ("3 2\n2 3 4\n1 6 5\n", "the lines below a size line"),
        ("1\n2\n3\n\n2 3 4\n\n1 6 5\n", "the lines below a size line"),
        ("1\n2.0,3.0,4.0\n1.0,6.0,5.0\n", "the lines below a size line"),
        ("a1-a2, a2-b2, b2-c2, c2-c1, c1-b1", ""),
        ("1,0 -> 0,0\n0,0 -> 0,1\n0,1 -> 0,2\n0,2 -> 1,2\n1,2 -> 1,1\n", ""),
        ("1 0\n\n0 0\n\n0 1\n\n0 2\n\n1 2\n\n1 1\n", ""),
        ("let board = vec![\n  vec![2, 3, 4],\n  vec![1, 6, 5],\n];\n", ""),
        ("[2][3][4]\n[1][6][5]\n", ""),
        ("```csv\n2,3,4\n1,6,5\n```\n", ""),
        ("[2 3 4; 1 6 5]", ""),
        (
            "COMMENT : impossible\nCOMMENT : 2026-01-31 12:30:59\nTOUR_SECTION\n4 1 2 3 6 5 -1 EOF",
            "cell numbers from 1",
        ),
        ("  a b c\n2 2 3 4 2\n1 1 6 5 1\n  a b c\n", "an order matrix with labels"),
        ("[[2, 3, 4], [1, 6, 5]]", ""),
        ("Case #1: POSSIBLE\n2 1\n1 1\n1 2\n1 3\n2 3\n2 2\n", "coordinates from 1"),
        ("1: (1,0)\n2: (0,0)\n3: (0,1)\n4: (0,2)\n5: (1,2)\n6: (1,1)\n", "numbered coordinates from 0"),
        ("0 2 1\n1 1 1\n2 1 2\n3 1 3\n4 2 3\n5 2 2\n", "numbered coordinates from 1"),
        ("3-0-1-2-5-4", "cell numbers from 0"),
        ("DIMENSION: 6\nTOUR_SECTION\n4 1 2\n3 6 5\n-1\nEOF\n", "cell numbers from 1"),
    ] {
        assert_eq!(tours(&board(), text.as_bytes()).unwrap(), [(vec![3, 0, 1, 2, 5, 4], reading.into())], "{text}");
    }
}

#[test]
fn a_wrong_tour_is_rejected_and_a_text_that_is_no_tour_is_refused() {
    for (text, is_wrong, message) in [
        ("2 3 4\n1 5 6\n", true, "is not a move"),
        ("2 3 4\n1 5 5\n", true, "step 5 appears twice"),
        ("2 3 4\n1 7 5\n", true, "no cell has step 6"),
        ("3 4 5\n2 1 6\n9 8 7\n", true, "9 is off"),
        ("2 3 4 1 6 5", true, "--answer-input matrix"),
        ("2 3 4\n1 . 5\n", true, "visits 5 of 6"),
        ("NaN,2,3\n5,1,4\n", true, "visits 5 of 6"),
        ("0,1 0,2", true, "visits 2 of 6 cells, and misses 0,0"),
        ("a1-a2, a2-b2, c2-c1", true, "but the next begins at"),
        ("2 3 4\n1 6 5\n\n2 3 4\n1 5 6\n\n2 3 4\n1 6 5\n", true, "answer 2: 0,2 to 1,1 is not a move"),
        ("Tour 1\n2 3 4\n1 5 6\nTour 2\n2 3 4\n1 6 5\n", true, "0,2 to 1,1 is not a move"),
        ("3 0 1 2 5", true, "cell numbers from 0: the tour visits 5"),
        ("a1 a2 b2 c2 c1 b1 a1", true, "appears twice"),
        ("a1 a2 d2", true, "line 1, column 7: d2 is off"),
        ("Case #1: IMPOSSIBLE\n", true, "unproven"),
        ("There is no tour\n2 3 4\n1 6 5\n", true, "unproven"),
        ("Tour 1: a1 a1\nTour 2: a1 a2 b2 c2 c1 b1\n", true, "appears twice"),
        ("Path: a1 a1 a1 then a1 a2 b2 c2 c1 b1\n", false, "`then`"),
        ("{\"tour\": [[0, 0]], \"bound\": 1}", false, "a `bound` needs"),
        ("-1 -1 -1\n-1 -1 -1\n", true, "unproven"),
        ("DIMENSION : 7\nTOUR_SECTION\n4 1 2 3 6 5 -1\n", true, "DIMENSION is 7"),
        ("TOUR_SECTION\n4 1 2 3 6 5 -1\n4 1 2 3 5 6 -1\n-1\n", true, "answer 2"),
        ("{\"tour\": [[0, 3]]}", true, "0,3 is off"),
        ("", false, "not a JSON answer, an order matrix"),
        ("Dear reader\n", false, "`Dear`"),
        ("2 3 4\n1 six 5\n", false, "line 2, column 3"),
        ("2 3 4\n1 6 5\nand so on\n", false, "line 3, column 1"),
        ("2 3 4\n1 6.5 5\n", false, "line 2, column 4"),
        ("{\"tour\": [[0, -1]]}", false, "not a JSON answer"),
        ("{\"tour\": [], \"tour\": []}", false, "repeated"),
    ] {
        let fault = tours(&board(), text.as_bytes()).unwrap_err();
        assert!(fault.to_string().contains(message), "{text}: {fault}");
        assert_eq!(matches!(fault, Error::Rejected(_)), is_wrong, "{text}: {fault}");
    }
}

#[test]
fn holes_and_headings_do_not_change_the_verdict() {
    let ring = Problem::board(3, 3).hole((1, 1)).closed(true).build().unwrap();
    for text in ["[[0, 3, 6], [5, null, 1], [2, 7, 4]]", "9\n0 0\n1 2\n2 0\n0 1\n2 2\n1 0\n0 2\n2 1\n0 0\n"] {
        assert_eq!(tours(&ring, text.as_bytes()).unwrap()[0].0, [0, 5, 6, 1, 8, 3, 2, 7], "{text}");
    }
    let full = Problem::board(3, 4).build().unwrap();
    for (problem, text) in [(&ring, "3 3\n1 2 3 4 # 5 6 7 8\n"), (&full, "Tour: a2 c3 d1 b2 d3 c1 b3 a1 c2 a3 b1\n")] {
        assert!(matches!(tours(problem, text.as_bytes()), Err(Error::Rejected(_))), "{text}");
    }
}

#[test]
fn the_form_settles_the_reading() {
    let path = Problem::graph(4, [(2, 3), (3, 1), (1, 4)]).build().unwrap();
    let verdict = |text: &str, stated| read(&path, text.as_bytes(), stated, &Budget::unlimited(), drop).is_ok();
    let (vertices, steps) = ("2 3 1 4", "3 1 2 4");
    assert!(verdict(vertices, None) && !verdict(steps, None));
    assert!(verdict(steps, Some(AnswerInput::Matrix)) && !verdict(vertices, Some(AnswerInput::Matrix)));
    assert!(verdict("4\n2 3 1 4", None) && verdict("2 3\n3 1\n1 4\n", None) && !verdict("1\n2\n3\n1\n4\n", None));
    let rows = "4 1 2\n3 6 5\n".as_bytes();
    assert!(tours(&board(), rows).is_err());
    read(&board(), rows, Some(AnswerInput::Cells), &Budget::unlimited(), drop).unwrap();
}

#[test]
fn a_wrong_vertex_is_no_heading() {
    let ring =
        crate::read::problem_file::Reader::default().parse("graph { a -- b -- c -- d -- a }").unwrap().build().unwrap();
    for text in ["x a b c d", "x\na\nb\nc\nd\n", "a b c d\nq r s t\nb c d a\n", "a b c d\n\nzz a\n\nb c d a\n"] {
        assert!(tours(&ring, text.as_bytes()).is_err(), "{text}");
    }
    for text in ["My best guess\na b c d", "YES\na b c d", "Tour 7: a b c d", "Visits in order: a b c d"] {
        assert_eq!(tours(&ring, text.as_bytes()).unwrap()[0].0, [0, 1, 2, 3], "{text}");
    }
}

#[test]
fn no_claim_or_option_goes_unnoticed() {
    for text in ["Optimal: 3 turns\n2 3 4\n1 6 5\n", "Optimal tour: a1 a2 b2 c2 c1 b1"] {
        let mut is_unchecked = false;
        let take = |answer| is_unchecked = matches!(answer, Answer::Record { is_bound_checked: false, .. });
        read(&board(), text.as_bytes(), None, &Budget::unlimited(), take).unwrap();
        assert!(is_unchecked, "{text}");
    }
    for text in ["a1 a2 b2 c2 c1 b1", "{\"tour\":[[1,0],[0,0],[0,1],[0,2],[1,2],[1,1]]}"] {
        let fault = read(&board(), text.as_bytes(), Some(AnswerInput::Matrix), &Budget::unlimited(), drop).unwrap_err();
        assert!(fault.to_string().contains("for bare numbers"), "{text}");
    }
}

#[test]
fn memory_does_not_grow_with_the_input() {
    let budget = Budget::new(&Options::default().memory_limit(100_000));
    for answer in ["{\"tour\":[[1,0],[0,0],[0,1],[0,2],[1,2],[1,1]]}\n", "2 3 4\n1 6 5\n\n"] {
        let mut total = 0;
        read(&board(), answer.repeat(20_000).as_bytes(), None, &budget, |_| total += 1).unwrap();
        assert_eq!(total, 20_000);
    }
    for beginning in ["{\"", "1 2 "] {
        let endless = beginning.as_bytes().chain(io::repeat(b'7'));
        assert!(matches!(read(&board(), endless, None, &budget, drop), Err(Error::GaveUp { .. })), "{beginning}");
    }
}
