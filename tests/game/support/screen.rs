//! The real window, on an X server of its own, driven with xdotool.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::{RgbaImage, imageops};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

pub use super::wait_until;
use super::{blockpath, share_differing};

const WIDTH: u16 = 1280;
const HEIGHT: u16 = 720;

/// A window drawn in software wants every core, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A running game.
pub struct Screen {
    pub game: Child,
    pub server: Child,
    display: String,
    log: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// Starts the game with `arguments`, and waits until it shows land and has the keyboard.
    pub fn play(home: &Path, arguments: &[&str]) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{WIDTH}x{HEIGHT}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; scripts/test sees to that");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());

        let log = home.join("game.log");
        let mut game = blockpath(home);
        game.args(arguments).env("DISPLAY", &display).stderr(File::create(&log).unwrap());
        let mut screen = Self { game: game.spawn().unwrap(), server, display, log, _turn: turn };
        wait_until("the game draws", || {
            assert_eq!(screen.game.try_wait().unwrap(), None, "{}", screen.log());
            screen.land().pixels().any(|pixel| pixel[1] > 0)
        });
        screen.xdotool("search --sync --name ^Blockpath windowfocus --sync");
        screen
    }

    /// Runs xdotool with these space-separated arguments.
    pub fn xdotool(&self, arguments: &str) {
        let mut xdotool = Command::new("xdotool");
        let status = xdotool.args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {arguments}");
    }

    /// All of the screen.
    pub fn picture(&self) -> RgbaImage {
        self.part([0, 0], [WIDTH, HEIGHT])
    }

    /// A rectangle of the screen.
    pub fn part(&self, [left, top]: [i16; 2], [width, height]: [u16; 2]) -> RgbaImage {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = connection.setup().roots[screen].root;
        let request =
            connection.get_image(ImageFormat::Z_PIXMAP, root, left, top, width, height, !0);
        let mut bytes = request.unwrap().reply().unwrap().data;
        for pixel in bytes.as_chunks_mut::<4>().0 {
            *pixel = [pixel[2], pixel[1], pixel[0], 255];
        }
        RgbaImage::from_raw(width.into(), height.into(), bytes).unwrap()
    }

    /// A part of the screen below the horizon that no panel covers, shrunk until swaying grass
    /// and ripples no longer show.
    pub fn land(&self) -> RgbaImage {
        Self::land_in(&self.picture())
    }

    /// That part of a picture as large as the screen.
    pub fn land_in(picture: &RgbaImage) -> RgbaImage {
        imageops::thumbnail(&*imageops::crop_imm(picture, 480, 400, 520, 200), 65, 25)
    }

    /// That part, once it has stopped changing.
    pub fn settled_land(&self) -> RgbaImage {
        let (mut last, mut still_for) = (self.land(), 0);
        wait_until("the view settles", || {
            let previous = std::mem::replace(&mut last, self.land());
            still_for =
                if share_differing(&previous, &last, 24) < 0.01 { still_for + 1 } else { 0 };
            still_for == 12
        });
        last
    }

    /// What the game has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        for process in [&mut self.game, &mut self.server] {
            _ = process.kill();
            _ = process.wait();
        }
    }
}
