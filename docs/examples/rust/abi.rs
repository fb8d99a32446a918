//! As much of the ABI as mend.rs uses. The C headers are the reference. Tables and descriptors grow
//! only at the end, so each may stop after the last member that is wanted.
use std::ffi::{c_char, c_void};

pub type Status = i32;
pub type Object = i64;
type Text = *const c_char;
type Skipped<const N: usize> = [*const c_void; N];
type UseFn = unsafe extern "C" fn(&Ctx, &Use) -> Status;

pub const OK: Status = 0;
pub const REFUSED: Status = 1;
pub const INT32: i32 = 5;
pub const SPACE_EVENT: i32 = 8;

/// Puts text, with its final zero, in a section that the host reads without running the plugin.
#[macro_export]
macro_rules! embed {
    ($section:literal, $text:literal) => {
        const _: () = {
            #[used]
            #[link_section = $section]
            static TEXT: [u8; $text.len()] = *$text;
        };
    };
}

/// # Safety
/// Only for a C struct that starts with its size and may otherwise be all zeros.
pub unsafe trait Descriptor: Sized {}
unsafe impl Descriptor for FieldDesc {}
unsafe impl Descriptor for PartDesc {}
unsafe impl Descriptor for AbilityDesc {}

/// As TW_DESC: its size, and zeros.
pub fn descriptor<T: Descriptor>() -> T {
    unsafe {
        let mut zeroed: T = std::mem::zeroed();
        *(&mut zeroed as *mut T).cast::<u32>() = std::mem::size_of::<T>() as u32;
        zeroed
    }
}

#[repr(C)]
pub struct Id(pub u32);

#[repr(C)]
pub struct Arg {
    pub name: Text,
    pub value: i64,
}

#[repr(C)]
pub struct FieldDesc {
    pub size: u32,
    pub sort: i32,
    pub name: Text,
    pub offset: u32,
    pub width: u32,
    pub spec: Text,
    pub was: Text,
    pub initial: i64,
}

#[repr(C)]
pub struct Schema {
    pub width: u32,
    pub count: u32,
    pub fields: *const FieldDesc,
}

#[repr(C)]
pub struct PartDesc {
    pub size: u32,
    pub flags: u32,
    pub name: Text,
    pub fields: Schema,
}

#[repr(C)]
pub struct AbilityDesc {
    pub size: u32,
    pub flags: u32,
    pub name: Text,
    pub actor: Text,
    pub targets: Text,
    pub params: Schema,
    pub check: Option<UseFn>,
    pub apply: Option<UseFn>,
}

#[repr(C)]
pub struct Target {
    pub object: Object,
    pub cell: [i32; 3],
    pub direction: i32,
}

#[repr(C)]
pub struct Use {
    pub size: u32,
    pub ability: u32,
    pub user: *mut c_void,
    pub actor: Object,
    pub item: Object,
    pub params: *const c_void,
    pub targets: *const Target,
}

#[repr(C)]
pub struct Core {
    pub report: unsafe extern "C" fn(&Ctx, Status, Text) -> Status,
    _names: Skipped<2>,
    pub need: unsafe extern "C" fn(&Ctx, i32, Text) -> u32,
}

#[repr(C)]
pub struct World {
    pub declare_part: unsafe extern "C" fn(&Ctx, &PartDesc) -> Id,
    _declare_interface_to_has: Skipped<8>,
    pub get: unsafe extern "C" fn(&Ctx, Object, Id) -> *const c_void,
    pub edit: unsafe extern "C" fn(&Ctx, Object, Id) -> *mut c_void,
}

#[repr(C)]
pub struct Abilities {
    pub declare: unsafe extern "C" fn(&Ctx, &AbilityDesc) -> u32,
}

#[repr(C)]
pub struct Events {
    _declare_and_listen: Skipped<2>,
    pub send: unsafe extern "C" fn(&Ctx, Object, Id, *mut Arg, usize) -> Status,
}

#[repr(C)]
pub struct Ctx {
    pub core: &'static Core,
    pub world: &'static World,
    _grid_and_queue: Skipped<2>,
    pub abilities: &'static Abilities,
    _processors: Skipped<1>,
    pub events: &'static Events,
}
