/* What the page and its worker say to each other, and what the engine asks of the worker. */

/** See EventSort in host/view/web/window.c. Places are in the canvas's pixels. */
interface GameEvent {
    sort: "size" | "fullscreen" | "touch" | "loaded" | "key" | "keypad" | "press" | "point"
        | "drag" | "pan" | "padButton" | "padAxis";
    x?: number;
    y?: number;
    code?: number;
    modifiers?: number;
    repeated?: boolean;
    name?: string;
}

interface Box { x: number; y: number; w: number; h: number }
interface Music { id: number; volume: number; fadeMs: number; loops: boolean }

/** What one step of the game has for the page. */
interface Frame {
    waitMs: number;
    picture?: ImageBitmap;
    icon?: ImageData;
    colours: Record<string, string>;
    words: Record<string, string>;
    /** The files of the sounds that this worker has not played before. */
    recordings: Map<number, Uint8Array>;
    sounds: { id: number; volume: number }[];
    music?: Music;
    fullscreen?: boolean;
    scrolling?: Box;
    typing?: { label: string; text: string };
    error?: string;
}

type Files = Map<string, KeptFile | Uint8Array>;
/** Null for a file that has been deleted. */
type Changes = Map<string, KeptFile | null>;
interface Start { wasm: Uint8Array; files: Files; args: string[]; languages: string }

/** What the page can ask of the worker, one call at a time. */
interface Calls {
    open(start: Start, fault?: Fault): Promise<Answer>;
    step(events: GameEvent[]): Promise<Frame>;
    run(line: string): Promise<Answer>;
    addMod(name: string, bytes: Uint8Array): Promise<Answer>;
    removeMod(name: string): Promise<Answer>;
    bringSave(bytes: Uint8Array): Promise<Answer>;
    playersFiles(): Promise<{ save: Uint8Array; mods: string[] }>;
}
type Result<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;
type Reply = { thrown: string } | { result: unknown; changes: Changes };
/** A note is a sign of life, even a null one. */
type WorkerMessage = Reply | { note: Uint8Array | null; namesPlugin?: boolean };

interface Window { turnwise: { ready: Promise<void>; run(line: string): Promise<Answer> } }

/* What TypeScript's library for a page lacks of a worker's. */
declare class OffscreenCanvas {
    constructor(width: number, height: number);
    width: number;
    height: number;
    getContext(sort: "2d", options?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D;
    transferToImageBitmap(): ImageBitmap;
}
declare const fonts: { add(face: FontFace): void };
