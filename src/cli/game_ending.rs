//! Runs the game so that every ending that can be caught saves first, and says what happened.

use std::sync::OnceLock;

use anyhow::bail;
use bevy::app::{App, AppExit, TerminalCtrlCHandlerPlugin};
use bevy::render::error_handler::{ErrorType, RenderErrorHandler, RenderErrorPolicy};

use crate::io::exit_hook::{self, Cause};
use crate::io::interrupt::{INTERRUPTED, clean_up_and_exit, on_termination};
use crate::io::terminal::note;
use crate::world::saves::{FinalSave, Saves};

/// What the graphics device reported, if that is what ends the game.
static DEVICE_FAULT: OnceLock<&str> = OnceLock::new();

/// Runs a game that has its [`Saves`].
///
/// Dropping those saves them, which covers each ending that clears the ECS world. The exit hook
/// covers the rest.
pub fn run_game(mut app: App) -> anyhow::Result<()> {
    let final_save = app.world().resource::<Saves>().final_save();
    let hooked = final_save.clone();
    exit_hook::install(move |cause| {
        hooked.run();
        match cause {
            // Unwinding would go through wgpu, which panics again once its device is gone, and aborts.
            Cause::Panic { message, place } => {
                note(format_args!(
                    "error: {}",
                    stopped(&describe_panic(&message, &place), &hooked)
                ));
                clean_up_and_exit(1);
            }
            Cause::Exit if hooked.has_worlds() => {
                note(stopped("it was cut off, as by a lost display", &hooked));
            }
            _ => {}
        }
    });
    on_termination(|_| {
        // A stuck frame must not cost the save, and Windows waits only seconds.
        exit_hook::run(Cause::Signal);
        TerminalCtrlCHandlerPlugin::gracefully_exit();
    })?;
    app.insert_resource(RenderErrorHandler(|error, world, _| {
        _ = DEVICE_FAULT.set(match error.ty {
            ErrorType::DeviceLost => "the graphics device was lost",
            ErrorType::OutOfMemory => {
                "the graphics device ran out of memory; try a lower --quality or --view"
            }
            _ => "the graphics driver refused its work",
        });
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));

    match (app.run(), DEVICE_FAULT.get()) {
        (_, Some(fault)) => bail!(stopped(fault, &final_save)),
        _ if !final_save.went_well() => bail!("the world could not be saved to its own file"),
        (AppExit::Success, _) => Ok(()),
        (AppExit::Error(code), _) if code.get() == INTERRUPTED => {
            std::process::exit(INTERRUPTED.into())
        }
        (AppExit::Error(_), _) => bail!(stopped("of the error above", &final_save)),
    }
}

fn stopped(reason: &str, final_save: &FinalSave) -> String {
    let saved = if final_save.went_well() { " Your world is saved." } else { "" };
    format!("the game stopped because {reason}.{saved}")
}

/// wgpu often panics on a lost device before Bevy has heard of the loss.
fn describe_panic(message: &str, place: &str) -> String {
    let message = Vec::from_iter(message.split_whitespace()).join(" ");
    match place.contains("wgpu") {
        true => format!("the graphics device was lost or refused its work ({message})"),
        false => format!("of a fault of its own ({message}, at {place})"),
    }
}
