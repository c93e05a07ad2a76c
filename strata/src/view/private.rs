//! What the macros' expansions name. None of it is for use by hand.

pub use std::marker::PhantomData;

pub use strata_style as style;

pub use super::{
    Attrs, Flat,
    attributes::{AttributeText, Current},
    branch::Same,
    call::{Given, Props},
    capture::{Capture, Otherwise, Owned, Probe, Read, Unread, probe, project},
    convert::{Convert, Just, Maybe},
    forward::{Forwarded, Forwards, ForwardsTo},
    handler::{any_listener, listener},
    props::{Exact, Handler, Plain, Reactive, Setter},
    template::{Layer, Space, Step, no_slots},
};
pub use crate::{event::on, reactive::component_body};
