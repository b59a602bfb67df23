import { readStored, writeStored } from "../net/storage.js";
import { announce } from "../ui/notices.js";
import { isolatedText } from "../ui/words.js";
import { TurnNotice } from "./turn-notice.js";

const CHIME_HERTZ = [660, 880];

/** Tells a player who is looking elsewhere that the table waits for him. */
export class TurnAlert {
  sound = readStored("sound") === "on";
  notice = new TurnNotice();
  #alerted = false;
  /** @type {AudioContext | null} */
  #audio = null;

  toggleSound() {
    this.sound = !this.sound;
    writeStored("sound", this.sound ? "on" : null);
    if (this.sound) this.#chime();
  }

  /**
   * @param {string} fightName
   * @param {boolean} yourTurn
   */
  update(fightName, yourTurn) {
    document.title = `${yourTurn ? "● Your turn · " : ""}${isolatedText(fightName)} · Overbear`;
    if (yourTurn && !this.#alerted) {
      announce("Your turn.");
      if (this.sound) this.#chime();
      this.notice.show(fightName);
    }
    if (!yourTurn && this.#alerted) this.notice.withdraw();
    this.#alerted = yourTurn;
  }

  #chime() {
    const audio = (this.#audio ??= new AudioContext());
    audio.resume();
    CHIME_HERTZ.forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.14;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  }
}
