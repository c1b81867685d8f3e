//! The examples at the end of each `--help`.

pub const ALL: &str = "\
Examples:
  blockpath                                # play
  blockpath --seed glacier                 # play in one particular world
  blockpath shot -o view.png --time 17.5   # take a picture, with no window
  blockpath gallery -o pictures            # photograph every biome
  blockpath --open view.png                # stand where a picture was taken
  blockpath map -o map.png --seed glacier  # draw a map
  blockpath recipe > mine.ron              # start a recipe of your own
  blockpath help shot                      # a command's flags and examples";

pub const PLAY: &str = "\
Examples:
  blockpath play --world home                     # continue a saved world, or make it
  blockpath play --seed glacier --recipe islands  # another kind of world
  blockpath play --at -40,200,-7 --look 90,-15    # start in the air, looking east
  blockpath play --quality low --view 1024        # go easy on a slow machine";

pub const SHOT: &str = "\
Examples:
  blockpath shot -o peaks.png --seed 1 --biome alpine --time 17.5      # frame a biome
  blockpath shot -o poster.png --open peaks.png --size 3840x2160       # the same, larger
  blockpath shot -o round.png --open peaks.png --lens panorama         # all the way round
  blockpath shot -o tide.png --sweep sea_level=64..128 --size 480x270  # compare values";

pub const GALLERY: &str = "\
Examples:
  blockpath gallery -o pictures --seed 12                            # every biome of a world
  blockpath gallery -o dawn --time 6.5 --size 640x360 --quality low  # a quick one";

pub const MAP: &str = "\
Examples:
  blockpath map -o world.png --seed 1 --span 65536            # 65 km of land
  blockpath map -o here.png --open view.png --layer biome     # round where a picture was taken
  blockpath map -o h.npy --seed 1 --layer height --span 1024  # exact heights, for NumPy";

pub const FIND: &str = "\
Examples:
  blockpath find --seed 1 --biome badlands                       # the nearest to 0,0
  blockpath find --seed 1 --biome swamp --near -9000,400 --json  # for a script
  blockpath find --open view.png --biome alpine                  # the nearest to a picture";

pub const SEARCH: &str = "\
Examples:
  blockpath search --want desert,alpine --within 1500 --count 5  # five seeds with both
  blockpath search --want meadow --within 0 --seed 0             # the first with 0,0 in one";

pub const EXPORT: &str = "\
Examples:
  blockpath export -o hill.glb --seed 1 --from 0,64,0 --to 127,255,127  # a mesh
  blockpath export -o box.npy --seed 1 --from -64,0,-64 --to 63,255,63  # an array
  blockpath export -o block.vox --seed 1 --inside 5/18.4.25/16.4.0      # one block's inside";

pub const DIGEST: &str = "\
Examples:
  blockpath digest --seed 1 --from -64,0,-64 --to 63,255,63           # the same on any machine
  blockpath digest --open home.blockpath --from 0,0,0 --to 63,255,63  # with its edits";

pub const RECIPE: &str = "\
Examples:
  blockpath recipe > mine.ron                           # every setting, to edit
  blockpath recipe --recipe islands --set sea_level=80  # a preset with one change
  blockpath recipe --open view.png                      # the recipe that a picture carries";

pub const LIST: &str = "\
Examples:
  blockpath list biomes --recipe islands  # what `find --biome` can find there
  blockpath list blocks                   # the names that recipes and exports use
  blockpath list recipes                  # what `--recipe` takes, with every edition";

pub const BENCH: &str = "\
Examples:
  blockpath bench --seed 1000                         # every row, which takes minutes
  blockpath bench --seed 1000 --only generate --json  # one row, for a script";

pub const COMPLETIONS: &str = "\
Examples:
  blockpath completions bash > ~/.local/share/bash-completion/completions/blockpath
  blockpath completions fish > ~/.config/fish/completions/blockpath.fish
  blockpath completions zsh > ~/.zfunc/_blockpath";

#[cfg(test)]
mod tests {
    use clap::error::ErrorKind;

    use crate::cli::Cli;

    #[test]
    fn every_command_has_examples_of_itself_and_they_parse() {
        // The files that they open do not exist.
        let grammar =
            Cli::grammar().mut_arg("open", |it| it.value_parser(clap::value_parser!(String)));
        for command in grammar.get_subcommands().chain([&grammar]) {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.lines().count() > 2, "{}", command.get_name());
            for line in examples.lines().skip(1) {
                let words = shlex::split(line.split('>').next().unwrap()).unwrap();
                assert!(words.iter().any(|word| word == command.get_name()), "{line}");
                if let Err(error) = grammar.clone().try_get_matches_from(words) {
                    assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{line}: {error}");
                }
            }
        }
    }
}
