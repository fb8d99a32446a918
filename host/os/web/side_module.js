// side_module.h, on Emscripten's loader. dlopen would not do: it tells nothing of a module before
// running it, finds a missing function only when that is called, and swallows a constructor's trap.
mergeInto(LibraryManager.library, {
    // By the address of Emscripten's record of each, its `struct dso`.
    $sideModules: {},

    side_module_compile__deps: ["$sideModules", "calloc"],
    side_module_compile: function (bytes, size) {
        try {
            const module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + size));
            const dataSize = getDylinkMetadata(module).memorySize;
            const handle = _calloc(1, {{{ C_STRUCTS.dso.name }}} + 1);
            sideModules[handle] = { module, dataSize };
            return handle;
        } catch (notASideModule) {
            return 0;
        }
    },

    side_module_free: function (handle) {
        delete sideModules[handle];
        _free(handle);
    },

    side_module_section: function (handle, name, bytes) {
        const module = sideModules[handle].module;
        const [section = []] = WebAssembly.Module.customSections(module, UTF8ToString(name));
        const content = new Uint8Array(section);
        if (bytes) HEAPU8.set(content, bytes);
        return content.length;
    },

    side_module_data_size: function (handle) {
        return sideModules[handle].dataSize;
    },

    side_module_load__deps: ["$loadWebAssemblyModule"],
    side_module_load: function (handle, cause, room) {
        const side = sideModules[handle];
        const own = ["__memory_base", "__table_base"];
        for (const { name } of WebAssembly.Module.exports(side.module)) own.push(name);
        const missing = WebAssembly.Module.imports(side.module).find(
            ({ name }) => !own.includes(name) && !resolveGlobalSymbol(name, true));
        try {
            if (missing) throw new WebAssembly.LinkError(`undefined symbol: ${missing.name}`);
            side.exports = loadWebAssemblyModule(side.module, {}, handle);
            return true;
        } catch (error) {
            if (!(error instanceof WebAssembly.LinkError)) throw error;
            stringToUTF8(error.message, cause, room);
            return false;
        }
    },

    // Its data and its functions stay, since Emscripten cannot unload.
    library_close: function () {},

    library_symbol: function (handle, name) {
        const found = sideModules[handle].exports[UTF8ToString(name)];
        return typeof found === "function" ? addFunction(found) : 0;
    },

    library_address: function (handle, address) {
        return {{{ makeGetValue("handle", C_STRUCTS.dso.mem_addr, "*") }}} + Number(address);
    },
});
