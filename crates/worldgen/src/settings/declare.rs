//! The macros that declare settings.

/// Declares groups of settings. A field's doc comment is its help.
///
/// A number takes `#[setting(LOW..=HIGH, "unit")]`, and so does a collection of numbers. A last
/// argument `main`, which may stand alone, marks one of the few settings that matter most.
///
/// Stored recipes lack every setting that is added later, so a new one says what they get: after
/// `#[setting]`, `#[absent = "0.0"]` gives, as RON, the value that leaves their land as it was.
/// Without it, a switch is off, an optional setting is `None`, a list or table is empty, and a group
/// has the absent values of its members. An absent value never changes once it is released.
macro_rules! settings {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])+
            $(#[setting($($details:tt)+)])?
            $(#[absent = $absent:literal])?
            $field:ident: $type:ty
        ),+ $(,)?}
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        impl $crate::settings::Setting for $name {
            fn value(&mut self) -> $crate::settings::Value<'_> {
                $crate::settings::Value::Group(vec![$($crate::settings::Entry {
                    about: $crate::settings::About {
                        key: stringify!($field),
                        doc: &[$($doc),+],
                        absent: [$($absent)?].into_iter().next(),
                        ..$crate::settings::about!($($($details)+)?)
                    },
                    value: $crate::settings::Setting::value(&mut self.$field),
                }),+])
            }

            fn blank(_: &$crate::settings::About) -> Self {
                Self {$(
                    $field: $crate::settings::Setting::blank(
                        &$crate::settings::about!($($($details)+)?),
                    ),
                )+}
            }
        }
    )+};
}

/// The part of an `About` that the arguments of `#[setting(..)]` give.
macro_rules! about {
    () => {
        $crate::settings::About::default()
    };
    (main) => {
        $crate::settings::About { main: true, ..Default::default() }
    };
    ($range:expr, $unit:literal $(, $main:ident)?) => {{
        let (low, high) = ($range).into_inner();
        $crate::settings::About {
            range: Some(f64::from(low)..=f64::from(high)),
            unit: $unit,
            ..$crate::settings::about!($($main)?)
        }
    }};
}

/// Declares settings that are one of a few options. A variant's doc comment is its help.
macro_rules! choice {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[doc = $doc:literal])+ $variant:ident),+ $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl $name {
            /// Every option, in the order of the declaration.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl $crate::settings::Choice for $name {
            fn variants(&self) -> &'static [$crate::settings::Variant] {
                const {
                    &[$($crate::settings::Variant {
                        name: stringify!($variant),
                        help: concat!($($doc),+).trim_ascii(),
                    }),+]
                }
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn select(&mut self, index: usize) {
                *self = Self::ALL[index];
            }
        }

        impl $crate::settings::Setting for $name {
            fn value(&mut self) -> $crate::settings::Value<'_> {
                $crate::settings::Value::Choice(self)
            }

            fn blank(_: &$crate::settings::About) -> Self {
                Self::ALL[0]
            }
        }
    )+};
}

pub(crate) use {about, choice, settings};
