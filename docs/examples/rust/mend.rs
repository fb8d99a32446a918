//! The medkit of docs/writing-plugins.md, in Rust with no crates.
//!   rustc --edition 2021 --crate-type cdylib -O -C panic=abort -C strip=debuginfo mend.rs -o mend.so
mod abi;

use abi::*;
use std::ffi::CStr;
use std::mem::{offset_of, size_of};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

embed!(".turnwise.manifest", b"name = mend\nversion = 1.0.0\nabi = 1.0\nneeds = life\0");
embed!(".turnwise.content", b"[patch kind hero]\n parts += medkit\n abilities += mend\n\0");

const COST: i32 = 1;

#[repr(C)]
struct Medkit {
    charges: i32,
    amount: i32,
}

static MEDKIT: AtomicU32 = AtomicU32::new(0);
static HEAL: AtomicU32 = AtomicU32::new(0);

unsafe extern "C" fn check(tw: &Ctx, call: &Use) -> Status {
    let kit = &*(tw.world.get)(tw, call.actor, Id(MEDKIT.load(Relaxed))).cast::<Medkit>();
    if kit.charges >= COST {
        OK
    } else {
        (tw.core.report)(tw, REFUSED, c"the medkit is empty".as_ptr())
    }
}

unsafe extern "C" fn mend(tw: &Ctx, call: &Use) -> Status {
    let kit = (tw.world.edit)(tw, call.actor, Id(MEDKIT.load(Relaxed))).cast::<Medkit>();
    (*kit).charges -= COST;
    let mut amount = Arg { name: c"amount".as_ptr(), value: (*kit).amount.into() };
    (tw.events.send)(tw, (*call.targets).object, Id(HEAL.load(Relaxed)), &mut amount, 1)
}

fn int_field(name: &'static CStr, offset: usize, initial: i64) -> FieldDesc {
    let (name, offset) = (name.as_ptr(), offset as u32);
    FieldDesc { sort: INT32, name, offset, width: 4, initial, ..descriptor() }
}

/// # Safety
/// Only the host calls this, with a context of ABI 1.
#[no_mangle]
pub unsafe extern "C" fn tw_setup(tw: &Ctx) {
    let fields = [
        int_field(c"charges", offset_of!(Medkit, charges), 3),
        int_field(c"amount", offset_of!(Medkit, amount), 5),
    ];
    let fields = Schema { width: size_of::<Medkit>() as u32, count: 2, fields: fields.as_ptr() };
    let part = PartDesc { name: c"medkit".as_ptr(), fields, ..descriptor() };
    MEDKIT.store((tw.world.declare_part)(tw, &part).0, Relaxed);
    HEAL.store((tw.core.need)(tw, SPACE_EVENT, c"heal".as_ptr()), Relaxed);
    let ability = AbilityDesc {
        name: c"mend".as_ptr(),
        actor: c"medkit".as_ptr(),
        targets: c"damageable within=1".as_ptr(),
        check: Some(check),
        apply: Some(mend),
        ..descriptor()
    };
    (tw.abilities.declare)(tw, &ability);
}
