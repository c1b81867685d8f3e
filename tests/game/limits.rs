//! What is refused at once, by a process that has little time and little memory.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use blockpath::world::saves::{SaveFile, Snapshot};
use png::text_metadata::{ITXtChunk, ZTXtChunk};
use tempfile::tempdir;

use crate::support::stage::land;

/// One second of the processor, and 600 MB with the program itself.
const LIMITS: [&str; 2] = ["--cpu=1", "--as=600000000"];

fn assert_refused(home: &Path, line: &str, status: i32, cause: &str) {
    let mut command = Command::new("prlimit");
    command.args(LIMITS).arg(env!("CARGO_BIN_EXE_blockpath")).args(line.split(' '));
    let output = command.args(["--threads", "2"]).current_dir(home).output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && notes.contains(cause),
        "{line:.99}: {}: {notes:.999}",
        output.status
    );
}

/// Makes a file 8 GB long, without using the disk.
fn stretch(path: &Path) {
    File::options().create(true).append(true).open(path).unwrap().set_len(8 << 30).unwrap();
}

#[test]
fn huge_numbers_and_endless_files() {
    let home = tempdir().unwrap();
    let home = home.path();
    stretch(&home.join("huge"));
    fs::write(home.join("deep.ron"), "(a:".repeat(300_000)).unwrap();
    std::os::unix::fs::symlink("/dev/zero", home.join("zero.blockpath")).unwrap();
    for (line, cause) in [
        ("recipe --recipe huge", "allowed: 32 MiB"),
        ("recipe --recipe /dev/zero", "allowed: 32 MiB"),
        ("recipe --recipe deep.ron", "nest too deeply"),
        ("recipe --open huge", "not a PNG"),
        ("recipe --open /dev/zero", "not a PNG"),
        ("recipe --open zero.blockpath", "not a file"),
        ("export -o a.npy --from 0,0,0 --to 65535,65535,65535", "at most 1073741824"),
        ("export -o a.vox --from 0,0,0 --to 1999,1999,1999", "67108864 in all"),
        ("digest --from 0,-9223372036854775808,0 --to 0,9223372036854775807,0", "at most 65536"),
        ("map -o a.png --size 1000000", "1..=8192"),
        ("map -o a.png --span 4000000000", "1..=4194304"),
        ("shot -o a.png --size 100000x100000", "1 to 16384"),
        ("shot -o a.png --sweep haze=0..1 --steps 1000000", "2..=32"),
        ("search --want ocean --within 4000000000", "0..=100000"),
    ] {
        assert_refused(home, line, 2, cause);
    }
}

#[test]
fn pictures_that_would_unpack_to_too_much() {
    let home = tempdir().unwrap();
    let home = home.path();
    let refuse = |width, cause, add: &dyn Fn(&mut png::Writer<File>)| {
        let file = File::create(home.join("bad.png")).unwrap();
        let mut png = png::Encoder::new(file, width, width).write_header().unwrap();
        add(&mut png);
        png.write_chunk(png::chunk::IDAT, &[]).unwrap();
        drop(png);
        assert_refused(home, "recipe --open bad.png", 2, cause);
    };
    let spaces = |mebibytes: usize| " ".repeat(mebibytes << 20);
    refuse(i32::MAX as u32, "too wide", &|_| {});
    refuse(1, "too much text", &|png| {
        png.write_text_chunk(&ITXtChunk::new("blockpath:seed", spaces(50))).unwrap();
    });
    refuse(1, "MiB or less", &|png| {
        png.write_text_chunk(&ZTXtChunk::new("blockpath:seed", spaces(50))).unwrap();
    });
    refuse(1, "too much text", &|png| {
        let mut chunk = ZTXtChunk::new("blockpath:seed", " ".repeat(1_000_000));
        chunk.compress_text().unwrap();
        (0..1000).for_each(|_| png.write_text_chunk(&chunk).unwrap());
    });
}

#[test]
fn saves_with_absurd_records_or_larger_than_memory() {
    let home = tempdir().unwrap();
    let home = home.path();
    let new_save = |name: &str| {
        let snapshot = Snapshot { land: land(1), player: Default::default(), thumbnail: None };
        SaveFile::create(&home.join(name), &snapshot).unwrap().path().to_owned()
    };
    // It begins as a sound chunk does.
    let record = [b"stone\n".as_slice(), &[0; 2 << 20]].concat();
    for (table, key) in [("chunks", "0/0.0.0"), ("world", "seed")] {
        let name = format!("{table}.blockpath");
        crate::save_files::overwrite(&new_save(&name), table, key, &record);
        assert_refused(home, &format!("recipe --open {name}"), 2, "a record is too large");
    }
    stretch(&new_save("huge.blockpath"));
    assert_refused(home, "recipe --open huge.blockpath", 2, "too large for the memory");
}

#[test]
fn long_work_for_an_output_that_cannot_be_written() {
    let home = tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("file"), "").unwrap();
    for folder in ["folder.npy", "folder.vox", "folder.glb", "folder.png", "names.json"] {
        fs::create_dir(home.join(folder)).unwrap();
    }
    let export = "export --from 0,0,0 --to 1999,15,1999 --seed 1";
    let map = "map --size 8192 --span 4194304 --layer biome";
    let mut lines = vec![format!("{export} -o names.npy"), format!("{map} -o names.npy")];
    for (command, kind) in
        [(export, "npy"), (export, "vox"), (export, "glb"), (map, "npy"), (map, "png")]
    {
        let long = "x".repeat(300);
        let names = [("folder", ""), ("file/a", ""), ("new", "/"), (&long, "")];
        lines.extend(names.map(|(stem, end)| format!("{command} -o {stem}.{kind}{end}")));
    }
    for line in lines {
        assert_refused(home, &line, 1, "cannot write");
    }
    assert_eq!(home.read_dir().unwrap().count(), 6);
}
