// The functions that the host imports, other than a back end's and side_module.h's.
mergeInto(LibraryManager.library, {
    page_send_note: function () {
        Module.sendNote();
    },
    page_take_note: function (bytes, size, namesPlugin) {
        Module.onNote(HEAPU8.slice(bytes, bytes + size), Boolean(namesPlugin));
    },
});

// What CMakeLists.txt leaves out is still named, in branches that a page never takes.
for (const name of `
    autobuild_run client_ask client_list_players client_poll client_preview client_take_reply
    crash_script_leave offered_to probe_finish probe_start process_finish_call replica_command
    replica_offered
`.trim().split(/\s+/)) {
    LibraryManager.library[name] = function () {
        abort("a page cannot do this");
    };
}
