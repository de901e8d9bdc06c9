// Files that the user picks or drops. The browser reads them, and the engine only sees their bytes.

/** @import {Lab} from './lab.js' */
/** @import {Plot, Upload} from './protocol.js' */
import { freshMatch } from './address.js';
import { find } from './dom.js';
import { replaceLink } from './links.js';

const largestFile = 16_000_000;

/** @param {File} file @param {string} name @returns {Promise<Upload>} */
function upload(file, name = file.name) {
  return new Promise((resolve, reject) => {
    if (file.size > largestFile) throw new Error(`${name} is over 16 MB, which is the page's limit; name it on the command line`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).split(';base64,')[1] ?? '' });
    reader.onerror = () => reject(new Error(`cannot read ${name}; open a sweep's folder with Open`));
    reader.readAsDataURL(file);
  });
}

export class Files {
  /**
   * @param {Lab} lab
   * @param {{lastPlayer: () => string, onRecording: () => void, onFolder: (plot: Plot) => void}} events
   *   A log that is dropped on nobody in particular goes to the last player.
   */
  constructor(lab, events) {
    this.lab = lab;
    this.events = events;
    const dialog = find('dialog', 'opening');
    find('button', 'open').onclick = () => dialog.showModal();
    for (const picker of [find('input', 'file'), find('input', 'folder')]) {
      picker.onchange = () => {
        const files = [...picker.files ?? []];
        picker.value = '';
        dialog.close();
        if (picker.id === 'folder') this.#openFolder(files).catch(lab.report);
        else if (files.length) this.open(files[0]);
      };
    }
    addEventListener('dragover', event => event.dataTransfer?.types.includes('Files') && event.preventDefault());
    addEventListener('drop', event => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      dialog.close();
      this.open(file, event.target instanceof Element ? event.target.closest('[data-player]')?.getAttribute('data-player') : null);
    });
  }

  /** @param {File} file @param {string | null} [player] who gets it, if it is a ping log */
  async open(file, player) {
    const { address, engine, report, tell } = this.lab;
    try {
      const { kind, value, note } = await engine.call('openFile', await upload(file));
      if (kind === 'log') {
        if (address.state.recording) throw new Error('a recording plays as it was recorded; choose a scenario for the log');
        const name = player ?? this.events.lastPlayer();
        replaceLink(address, name, value);
        return tell(`${name}'s link now replays ${file.name}.\n${note}`.trim());
      }
      if (kind === 'recording') this.events.onRecording();
      address.go({ ...freshMatch, tab: '', ...kind === 'recording' ? { recording: value } : { scenario: file.name, text: value } });
      if (note) tell(note);
    } catch (error) {
      report(error);
    }
  }

  /** @param {File[]} files */
  async #openFolder(files) {
    const within = (/** @type {File} */ file) => file.webkitRelativePath.replace(/^[^/]*\//, '');
    const needed = files.filter(file => /^(sweep\.json$|matches\.csv$|traces\/)/.test(within(file)));
    const plot = await this.lab.engine.call('openSweep', await Promise.all(needed.map(file => upload(file, within(file)))));
    this.events.onFolder(plot);
    this.lab.address.go({ tab: 'sweep', folder: plot.name, slice: '', panel: '' });
  }
}
