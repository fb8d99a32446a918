// The engine's calls, which engine.d.ts describes. This is appended to Emscripten's own script, and
// has its variables.

Object.assign(ENV, Module.environment);

const KEPT_FOLDERS = ["/home", "/tmp"];
let webHost = 0;
let takenFiles = new Map(); // from path to node, as at the last takeChanges
const writtenNodes = new Set();

function listFiles(folder, node, files) {
    for (const [name, child] of Object.entries(node.contents)) {
        const path = `${folder}/${name}`;
        if (FS.isDir(child.mode)) listFiles(path, child, files);
        else if (!name.endsWith("-wal")) files.set(path, child); // a save's log is emptied into it
    }
}

function keptFiles() {
    const files = new Map();
    for (const folder of KEPT_FOLDERS) listFiles(folder, FS.lookupPath(folder).node, files);
    return files;
}

function setUpFiles() {
    // The host finds what comes with it from where it is itself.
    FS.mkdirTree("/turnwise");
    FS.writeFile("/turnwise/turnwise", "");
    FS.symlink("/turnwise/turnwise", "/proc/self/exe");
    for (const [path, file] of Module.files) {
        const { bytes, written } = ArrayBuffer.isView(file) ? { bytes: file, written: 0 } : file;
        FS.mkdirTree(PATH.dirname(path));
        FS.writeFile(path, bytes, { canOwn: path.startsWith("/turnwise/") });
        FS.utime(path, written, written);
    }
    takenFiles = keptFiles();
    const write = FS.write;
    FS.write = (stream, ...rest) => {
        writtenNodes.add(stream.node);
        return write(stream, ...rest);
    };
}

// Calls a function of the host's. Each text or Uint8Array is copied to the heap for the time.
function guarded(entry, ...args) {
    const stack = stackSave();
    const blocks = [];
    const toHeap = (value) => {
        const bytes = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
        if (!ArrayBuffer.isView(bytes)) return value;
        const block = _malloc(bytes.length);
        HEAPU8.set(bytes, block);
        blocks.push(block);
        return block;
    };
    try {
        const result = entry(webHost, ...args.map(toHeap));
        blocks.forEach((block) => _free(block));
        return result;
    } catch (error) {
        // Not on the heap, which the fault may have broken.
        stackRestore(stack);
        _web_send_note(webHost, allocateUTF8OnStack(endingOf(error)));
        throw error;
    }
}

function endingOf(error) {
    if (error instanceof ExitStatus) return `exit(${error.status})`;
    return ABORT ? "abort()" : `a trap (${error.message})`;
}

const answerOf = (entry, ...args) => JSON.parse(UTF8ToString(guarded(entry, ...args)));
const modsFolder = () => UTF8ToString(_web_mods_folder(webHost));
const modPath = (name) => `${modsFolder()}/${PATH.basename(name)}`;

Object.assign(Module, {
    open(args, fault, subcommand = "play") {
        setUpFiles();
        webHost = _web_new();
        const words = ["turnwise", subcommand, ...args, "--no-supervisor"].join("\n");
        const note = fault?.note ?? new Uint8Array();
        return answerOf(_web_open, words, note, note.length, fault?.hung ?? false);
    },
    run: (line) => answerOf(_web_run, String(line)),
    mods: () => FS.readdir(modsFolder()).filter((name) => !name.startsWith(".")),
    addMod(name, bytes) {
        const path = modPath(name);
        const before = FS.analyzePath(path).exists && FS.readFile(path);
        FS.writeFile(path, bytes);
        const answer = answerOf(_web_reload_mod, path);
        if (answer.ok) return answer;
        if (before) FS.writeFile(path, before);
        else if (FS.analyzePath(path).exists) FS.unlink(path);
        guarded(_web_reload_mod, path);
        return answer;
    },
    removeMod(name) {
        if (Module.mods().includes(name)) FS.unlink(modPath(name));
        return answerOf(_web_reload_mod, modPath(name));
    },
    call(name, ...args) {
        _web_begin_call(webHost);
        return guarded(Module[`_${name}`], ...args);
    },
    savePath: () => UTF8ToString(guarded(_web_settle_save)),
    takeChanges() {
        if (writtenNodes.size) guarded(_web_settle_save);
        const files = keptFiles();
        const changes = new Map();
        for (const path of takenFiles.keys()) if (!files.has(path)) changes.set(path, null);
        for (const [path, node] of files) {
            if (takenFiles.get(path) !== node || writtenNodes.has(node))
                changes.set(path, { bytes: FS.readFile(path), written: node.timestamp });
        }
        takenFiles = files;
        writtenNodes.clear();
        return changes;
    },
    sendNote: () => _web_send_note(webHost, 0),
});
