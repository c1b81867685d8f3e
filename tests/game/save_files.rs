//! What a save survives. The writers are real processes: this test binary, run again.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use blockpath::gameplay::player::Gait;
use blockpath::world::land::Land;
use blockpath::world::saves::{SaveError, SaveFile, SavedPlayer, SavedWorld, Snapshot};
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use tempfile::tempdir;

use crate::support::stage::{Plain, at, block, land};

/// Names the file that [`writer`] saves to.
const WORLD: &str = "BLOCKPATH_TEST_WORLD";
/// Each save changes one block in each of this many chunks.
const CHUNKS: i64 = 6;

fn on_plain(land: Land) -> Land {
    land.with_source(Arc::new(Plain::default()))
}

/// The blocks that save number `number` adds.
fn places(number: i64) -> impl Iterator<Item = BlockPos> {
    (0..CHUNKS).map(move |chunk| at(32 * chunk + number % 32, number / 1024, number / 32 % 32))
}

/// The world after one more save. The player's x counts the saves.
fn advance(snapshot: &mut Snapshot) -> i64 {
    let number = snapshot.player.at[0] as i64;
    places(number).for_each(|at| _ = snapshot.land.set(at, BlockId::LAVA, Author::Player));
    snapshot.player.at[0] += 1.0;
    number + 1
}

fn first_snapshot() -> Snapshot {
    Snapshot { land: on_plain(land(1)), player: SavedPlayer::default(), thumbnail: None }
}

/// How many saves a file holds, having checked that it holds each of them whole and no part of more.
fn whole_saves(world: &SavedWorld) -> i64 {
    let count = world.summary.player.at[0] as i64;
    let chunks =
        world.edits.iter().map(|(_, chunk)| chunk.open().unwrap().changes().count() as i64);
    assert_eq!(
        chunks.collect::<Vec<_>>(),
        vec![count; if count > 0 { CHUNKS as usize } else { 0 }]
    );
    count
}

#[test]
#[ignore = "the other tests run this as a process to kill"]
fn writer() {
    let Some(path) = std::env::var_os(WORLD).map(PathBuf::from) else { return };
    let mut snapshot = first_snapshot();
    println!("\nstarted");
    let mut file = if path.exists() {
        let (file, world) = SaveFile::open(&path).unwrap();
        (snapshot.land, snapshot.player) = (on_plain(world.land()), world.summary.player);
        file
    } else {
        SaveFile::create(&path, &snapshot).unwrap()
    };
    let mut random = Pcg64Mcg::new(1);
    loop {
        let number = advance(&mut snapshot);
        while let Err(error) = file.save(&snapshot) {
            println!("failed {error}");
            // The test has made room when it answers.
            std::io::stdin().lines().next().unwrap().unwrap();
        }
        println!("saved {number}");
        let bytes = if std::env::var_os("GROW").is_some() { 20_000 * number } else { 0 };
        snapshot.thumbnail = Some((0..bytes).map(|_| random.random()).collect());
    }
}

/// Starts [`writer`] through `wrapper`, and returns it with the lines that it prints.
fn start_writer(path: &Path, wrapper: &[&str]) -> (Child, impl Iterator<Item = String> + use<>) {
    let exe = std::env::current_exe().unwrap();
    let line = [
        wrapper,
        &[exe.to_str().unwrap(), "--exact", "save_files::writer", "--ignored", "--nocapture"],
    ]
    .concat();
    let mut command = Command::new(line[0]);
    command.args(&line[1..]).env(WORLD, path).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line == "started"));
    (child, lines)
}

/// Puts any bytes in a world's file, behind the game's back.
pub fn overwrite(path: &Path, table: &str, key: &str, bytes: &[u8]) {
    let database = redb::Database::open(path).unwrap();
    let transaction = database.begin_write().unwrap();
    let table = redb::TableDefinition::<&str, &[u8]>::new(table);
    transaction.open_table(table).unwrap().insert(key, bytes).unwrap();
    transaction.commit().unwrap();
}

fn saved_number(line: &str) -> Option<i64> {
    line.strip_prefix("saved ")?.parse().ok()
}

#[test]
fn a_hundred_kills_at_random_moments_lose_no_finished_save_and_leave_no_half_one() {
    let (folder, mut random) = (tempdir().unwrap(), Pcg64Mcg::new(7));
    let (mut known, mut most) = (0, 0);
    for kill in 0..100 {
        // Every tenth writer makes a new file.
        let path = folder.path().join(format!("{}.blockpath", kill / 10));
        known *= i64::from(kill % 10 > 0);
        let (mut child, mut lines) = start_writer(&path, &[]);
        // Half are killed as they open or recover the file, and half among their saves.
        let first = (kill % 2 == 1).then(|| lines.next().unwrap());
        std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
        assert_eq!(child.try_wait().unwrap(), None);
        child.kill().and_then(|()| child.wait()).unwrap();

        known = first
            .into_iter()
            .chain(lines)
            .filter_map(|it| saved_number(&it))
            .last()
            .unwrap_or(known);
        let found = if path.exists() { whole_saves(&SavedWorld::read(&path).unwrap()) } else { 0 };
        assert!((known..=known + 1).contains(&found), "kill {kill}: {known} saved, {found} found");
        (known, most) = (found, most.max(found));
    }
    assert!(most >= 5);
}

/// A limit on the size of files fails writes as a full disk does, and can be lifted.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_keeps_the_last_save_and_the_next_succeeds_once_there_is_room() {
    use std::io::Write;

    let folder = tempdir().unwrap();
    let path = folder.path().join("w.blockpath");
    let limited = ["sh", "-c", "trap '' XFSZ; GROW=1 exec prlimit --fsize=900000: \"$@\"", "sh"];
    let (mut child, mut lines) = start_writer(&path, &limited);
    let saved =
        lines.by_ref().take_while(|line| !line.starts_with("failed File too large")).count();
    assert!(saved > 0);
    assert_eq!(whole_saves(&SavedWorld::read(&path).unwrap()), saved as i64);

    let lift = Command::new("prlimit")
        .args(["--fsize=unlimited:", "--pid", &child.id().to_string()])
        .status();
    assert!(lift.unwrap().success());
    writeln!(child.stdin.as_mut().unwrap()).unwrap();
    assert_eq!(lines.next(), Some(format!("saved {}", saved + 1)));
    assert!(matches!(SaveFile::open(&path), Err(SaveError::InUse)));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(whole_saves(&SaveFile::open(&path).unwrap().1) > saved as i64);
}

#[test]
fn a_damaged_file_is_refused_and_left_untouched_or_else_reads_as_it_was_saved() {
    let (folder, mut random) = (tempdir().unwrap(), Pcg64Mcg::new(3));
    let path = folder.path().join("w.blockpath");
    let mut snapshot = first_snapshot();
    let mut file = SaveFile::create(&path, &snapshot).unwrap();
    advance(&mut snapshot);
    file.save(&snapshot).unwrap();
    drop(file);
    assert!(SaveFile::create(&path, &first_snapshot()).is_err());

    let sound = std::fs::read(&path).unwrap();
    let mut spoilt = vec![Vec::new(), b"no world".to_vec(), sound[..sound.len() / 2].to_vec()];
    let used: Vec<_> = (0..sound.len()).filter(|&at| sound[at] != 0).collect();
    for at in (0..320).step_by(11).chain((0..30).map(|_| used[random.random_range(0..used.len())]))
    {
        spoilt.push(sound.clone());
        spoilt.last_mut().unwrap()[at] ^= 0x55;
    }
    let mut refused = 0;
    for bytes in spoilt {
        std::fs::write(&path, &bytes).unwrap();
        match SaveFile::open(&path) {
            Ok((_, world)) => assert_eq!(whole_saves(&world), 1),
            Err(error) => {
                assert!(matches!(error, SaveError::Damaged(_)), "{error}");
                assert!(std::fs::read(&path).unwrap() == bytes);
                refused += 1;
            }
        }
    }
    assert!(refused > 20);
}

#[test]
fn a_file_from_a_newer_release_is_refused_and_left_untouched() {
    let folder = tempdir().unwrap();
    let later = [
        ("world", "format", "2"),
        ("world", "generator", "999"),
        ("chunks", "0/0.0.0", "cheese\n"),
    ];
    for (index, (table, key, text)) in later.into_iter().enumerate() {
        let path = folder.path().join(format!("{index}.blockpath"));
        SaveFile::create(&path, &first_snapshot()).unwrap();
        overwrite(&path, table, key, text.as_bytes());

        let before = std::fs::read(&path).unwrap();
        assert!(matches!(SaveFile::open(&path), Err(SaveError::Newer(_))), "{key}");
        assert!(std::fs::read(&path).unwrap() == before);
    }
}

/// Never make this file again: it stands for every world that players have saved.
#[test]
fn a_save_of_version_1_still_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1.blockpath");
    let world = SavedWorld::read(&path).unwrap();
    assert_eq!((world.summary.seed.0, world.summary.player.gait), (1, Gait::Walking));
    let land = world.land();
    let seen = [at(-1, 0, -1), at(-1, 1, -1), at(-2, -1, -1), at(-2, -2, -1)];
    assert_eq!(seen.map(|at| land.block(at)), ["bricks", "torch", "water", "stone"].map(block));
    let author = |at: BlockPos| land.edited_chunk(at.chunk()).unwrap().author(at.local());
    assert_eq!(
        seen.map(author),
        [Author::Player, Author::Player, Author::Nature, Author::Generator]
    );
}
