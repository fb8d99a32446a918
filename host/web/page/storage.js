// The player's files, in the browser's IndexedDB.

const STORE = "files";
/** Under this key is a count of commits, by which a tab can tell that another has written. */
const REVISION = 0;

export class OpenElsewhere extends Error {}

/** @param {IDBTransaction} transaction @returns {Promise<unknown>} */
function finished(transaction) {
    return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error || new OpenElsewhere());
    });
}

export class Storage {
    /** @param {string} name */
    constructor(name) {
        this.name = name;
        /**
         * Null if the browser bars it.
         * @type {IDBDatabase | null}
         */
        this.database = null;
        this.revision = 0;
        /**
         * What a failed commit has left for the next.
         * @type {Changes}
         */
        this.unsaved = new Map();
    }

    /**
     * Returns no files if the browser bars it.
     * @returns {Promise<[string, KeptFile][]>}
     */
    async read() {
        try {
            const opening = indexedDB.open(this.name, 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
            await new Promise((onsuccess, onerror) => Object.assign(opening, {onsuccess, onerror}));
            const store = opening.result.transaction(STORE).objectStore(STORE);
            const paths = IDBKeyRange.lowerBound("");
            const [revision, keys, files] =
                [store.get(REVISION), store.getAllKeys(paths), store.getAll(paths)];
            await finished(store.transaction);
            this.database = opening.result;
            this.revision = revision.result || 0;
            return keys.result.map((path, i) => [String(path), files.result[i]]);
        } catch (error) {
            return [];
        }
    }

    /**
     * Writes all of the changes or none. Throws OpenElsewhere if another tab has written meanwhile.
     * @param {[string, KeptFile | null][]} changes
     * @returns {Promise<"saved" | "full" | "barred">}
     */
    async commit(changes) {
        if (!this.database)
            return "barred";
        changes.forEach(([path, file]) => this.unsaved.set(path, file));
        try {
            const store = this.database.transaction(STORE, "readwrite").objectStore(STORE);
            const revision = store.get(REVISION);
            revision.onsuccess = () => {
                if ((revision.result || 0) !== this.revision)
                    return store.transaction.abort();
                store.put(this.revision + 1, REVISION);
                this.unsaved.forEach(
                    (file, path) => file ? store.put(file, path) : store.delete(path));
            };
            await finished(store.transaction);
        } catch (error) {
            if (error instanceof OpenElsewhere)
                throw error;
            const isFull = error instanceof Error && error.name === "QuotaExceededError";
            return isFull ? "full" : "barred";
        }
        this.revision++;
        this.unsaved.clear();
        return "saved";
    }
}
