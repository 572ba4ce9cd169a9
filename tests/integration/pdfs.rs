//! PDFs are read back by poppler, as text and as pixels.

use std::{fs, path::Path, process::Command};

use itertools::Itertools;
use tempfile::TempDir;

use crate::common::{assert_fails, knightsat, output};

/// Runs the program as on a machine that has no fonts, where its list of their folders is empty.
fn without_fonts(arguments: &str, folder: &Path) -> assert_cmd::Command {
    fs::write(folder.join("fonts.conf"), "<fontconfig><dir>absent</dir></fontconfig>").unwrap();
    let mut command = knightsat(arguments);
    command.current_dir(folder).env("FONTCONFIG_FILE", folder.join("fonts.conf"));
    command
}

/// What a program of poppler prints. It complains of any fault in the file.
fn poppler(line: &str, folder: &Path) -> Vec<u8> {
    let words = shlex::split(line).unwrap();
    let ran = Command::new(&words[0]).args(&words[1..]).current_dir(folder).output().unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{line}: {}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

/// The grey of each pixel of the first page, in rows, at the size that the SVG has.
fn pixels(file: &str, folder: &Path) -> Vec<Vec<u8>> {
    let image = poppler(&format!("pdftoppm -gray -r 96 -l 1 {file}"), folder);
    let [_, size, _, pixels] = image.splitn(4, |&byte| byte == b'\n').collect_array().unwrap();
    let width = str::from_utf8(size).unwrap().split(' ').next().unwrap().parse().unwrap();
    pixels.chunks(width).map(<[u8]>::to_vec).collect()
}

#[test]
fn every_picture_can_be_a_pdf() {
    let folder = TempDir::new().unwrap();
    for command in
        ["solve 5x5", "solve 4x4", "list 3x4", "best 4x4", "draw 3x3x3", "count 3x4 --each move", "generate 5x5"]
    {
        without_fonts(&format!("{command} -o out.pdf"), folder.path()).assert().success();
        let file = fs::read(folder.path().join("out.pdf")).unwrap();
        assert!(file.starts_with(b"%PDF-") && file.ends_with(b"%%EOF"), "{command}");
    }
    assert_fails(&mut knightsat("solve 5x5 --animate --format pdf"), 2, "cannot play");
}

#[test]
#[cfg(target_os = "linux")]
fn a_letter_that_no_font_has_is_named_and_no_file_is_left() {
    let folder = TempDir::new().unwrap();
    assert_fails(&mut without_fonts("generate 5x5 --title 'Puzzle न' -o out.pdf", folder.path()), 2, "`न`");
    assert!(!folder.path().join("out.pdf").exists());
}

#[test]
fn characters_that_are_never_seen_need_no_outline() {
    let title = "R\u{e4}t\u{ad}sel \u{200e}f\u{200d}\u{fc}r\u{200b} dich \u{2764}\u{fe0f}";
    let command = format!("generate 3x4 --difficulty easy --title '{title}' --format pdf");
    let folder = TempDir::new().unwrap();
    let ran = without_fonts(&command, folder.path()).assert().success();
    assert!(ran.get_output().stdout.starts_with(b"%PDF-"));
}

#[test]
#[ignore = "needs poppler"]
fn a_booklet_has_its_pages_and_its_text() {
    let (folder, title) = (TempDir::new().unwrap(), "Rätsel (für) Zoë \\ Привет 数字迷宫");
    let puzzles = output("generate 5x5 --piece king --difficulty easy --limit 13");
    let command = format!("draw - --piece king --paper letter --title '{title}' -o book.pdf --key key.pdf");
    without_fonts(&command, folder.path()).write_stdin(puzzles).assert().success();
    for (file, first_on_each_page) in [("book.pdf", &[1, 7, 13][..]), ("key.pdf", &[1, 13])] {
        let text = String::from_utf8(poppler(&format!("pdftotext {file} -"), folder.path())).unwrap();
        for (page, first) in text.split_terminator('\u{c}').zip_eq(first_on_each_page) {
            assert!(page.contains(title) && page.contains(&format!("Puzzle {first}")), "{page}");
        }
        assert!(String::from_utf8_lossy(&poppler(&format!("pdfinfo {file}"), folder.path())).contains("612 x 792"));
    }
}

#[test]
#[ignore = "needs poppler"]
fn a_long_heading_is_drawn_within_the_margins() {
    let folder = TempDir::new().unwrap();
    for title in
        ["W".repeat(70), "MAMMOTH WEEKEND WORKOUT ".repeat(4), "星期五的数字迷宫，".repeat(5), "ЩЮЖ ".repeat(20)]
    {
        without_fonts(&format!("generate 3x4 --difficulty easy --title '{title}' -o out.pdf"), folder.path())
            .assert()
            .success();
        // The first line of the heading lies between 11 and 18 mm, and the margins are 14 mm or 53 pixels.
        let rows = pixels("out.pdf", folder.path());
        let inked = (0..rows[0].len()).filter(|&x| rows[42..68].iter().any(|row| row[x] < 160)).collect_vec();
        let (left, right) = (inked[0], rows[0].len() - inked[inked.len() - 1]);
        assert!((52..130).contains(&left) && (52..130).contains(&right), "{title}: {left} and {right}");
    }
}

#[test]
#[ignore = "needs poppler"]
fn cells_have_the_places_and_the_colours_that_they_have_in_svg() {
    let folder = TempDir::new().unwrap();
    let command = "solve 2x3 --piece wazir --hole 0,2 --optional 1,2 --closed --style line --no-caption -o out.pdf";
    without_fonts(command, folder.path()).assert().success();
    let rows = pixels("out.pdf", folder.path());
    let grey = |x: usize, y: usize| rows[16 + y][16 + x];
    // The hole is white, the line dark, and the cell that is left out is half covered in grey.
    assert!(grey(120, 24) == 255 && grey(48, 24) < 110 && (180..205).contains(&grey(120, 72)), "{}", grey(120, 72));
}
