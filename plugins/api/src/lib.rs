//! Write a frontend for tilereel: views go out, input comes in.

mod frontend;
mod grid;
mod input;
mod view;

pub use frontend::{Error, Frontend};
pub use grid::{Cell, Grid, Hue, Ink, Inset, Motion, Role, Shape, Side, Slide};
pub use input::{Input, Key, Stroke};
pub use view::{
    Action, Chart, ChartKind, Column, Field, Look, Menu, MenuItem, Notice, Point, Progress, Prompt,
    Table, Theme, Tone, View,
};
