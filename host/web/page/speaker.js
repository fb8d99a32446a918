// Sounds and music. A browser keeps a page silent until the player has pressed something.

/** @typedef {Music & {element: HTMLAudioElement, fader: GainNode, knob: GainNode}} Playing */

const IDLE_MS = 5000;

export class Speaker {
    constructor() {
        /** @type {AudioContext | null} */
        this.context = null;
        /** @type {Map<number, {file: Blob, samples?: Promise<AudioBuffer>}>} */
        this.recordings = new Map();
        /** @type {Playing | null} */
        this.playing = null;
        this.silencer = 0;
        for (const sort of ["pointerdown", "pointerup", "keydown"])
            addEventListener(sort, () => this.wake(), {capture: true});
        document.addEventListener("visibilitychange", () => this.context && this.wake());
    }

    /** A running context takes CPU, so it stops again unless there is music to be heard. */
    wake() {
        const context = this.context = this.context || new AudioContext();
        const music = this.playing && this.playing.element;
        context.resume();
        if (music && document.hidden)
            music.pause();
        else if (music && music.paused && !music.ended)
            music.play().catch(console.warn);
        clearTimeout(this.silencer);
        if (!music)
            this.silencer = setTimeout(() => context.suspend(), IDLE_MS);
    }

    /** @param {Pick<Frame, "recordings" | "sounds" | "music">} frame */
    play({recordings, sounds, music}) {
        recordings.forEach((bytes, id) => this.recordings.set(id, {file: new Blob([bytes])}));
        const {context} = this;
        if (!context)
            return;
        for (const {id, volume} of sounds)
            this.playSound(context, id, volume).catch(console.warn);
        if (music && music.id !== (this.playing ? this.playing.id : 0))
            this.changeMusic(context, music);
        if (music && this.playing)
            this.playing.knob.gain.value = music.volume / 100;
    }

    /** @param {AudioContext} context @param {number} id @param {number} volume */
    async playSound(context, id, volume) {
        const recording = this.recordings.get(id);
        if (!recording)
            return;
        recording.samples = recording.samples ||
            recording.file.arrayBuffer().then((bytes) => context.decodeAudioData(bytes));
        const source = new AudioBufferSourceNode(context, {buffer: await recording.samples});
        source.connect(new GainNode(context, {gain: volume / 100})).connect(context.destination);
        source.onended = () => this.wake();
        source.start();
        this.wake();
        clearTimeout(this.silencer);
    }

    /**
     * An element streams it.
     * @param {AudioContext} context @param {Music} music
     */
    changeMusic(context, music) {
        /** @type {(playing: Playing, to: number) => void} */
        const fade = ({fader: {gain}, fadeMs}, to) => {
            gain.cancelScheduledValues(0).setValueAtTime(gain.value, context.currentTime);
            gain.linearRampToValueAtTime(to, context.currentTime + fadeMs / 1000);
        };
        const old = this.playing;
        if (old) {
            fade(old, 0);
            setTimeout(() => {
                old.element.pause();
                old.knob.disconnect();
                URL.revokeObjectURL(old.element.src);
            }, old.fadeMs);
        }
        const recording = this.recordings.get(music.id);
        this.playing = null;
        if (recording) {
            const element = new Audio(URL.createObjectURL(recording.file));
            const [fader, knob] = [new GainNode(context, {gain: 0}), new GainNode(context)];
            element.loop = music.loops;
            context.createMediaElementSource(element).connect(fader).connect(knob)
                .connect(context.destination);
            fade(this.playing = {...music, element, fader, knob}, 1);
        }
        if (old || recording)
            this.wake();
    }
}
