// The Share dialog: the link, the command, and files to save.

/** @import {Lab, Tab} from './lab.js' */
/** @import {Setup} from './protocol.js' */
/** @import {Watch} from './watch.js' */
import { buttons, find, make, write } from './dom.js';

/** @param {string} name @param {BlobPart} data */
function download(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Lab} lab */
function linkNote({ address, engine, greeting }) {
  if (address.state.recording || address.state.folder && address.state.tab === 'sweep') return 'Whoever opens it needs the same files.';
  return engine.exported ? 'It holds everything that you have changed.'
    : `It works while this synclab runs. For links that work anywhere, put the site of "${greeting.program} web --export DIR" on a static host.`;
}

/** @param {Lab} lab @param {Tab} tab the one on show @param {Watch} watch @param {Setup} setup */
export function share(lab, tab, watch, setup) {
  if (watch.playhead.playing) watch.playhead.toggle();
  const { command, needsFile } = tab.repeat(), status = find('p', 'share-status');
  find('input', 'link').value = lab.address.link();
  find('textarea', 'command').value = `${lab.greeting.program} ${command}`;
  find('div', 'command-part').hidden = !command;
  write(find('p', 'link-note'), linkNote(lab));
  write(find('p', 'command-note'), needsFile ? `Save the scenario file first, as ${setup.file}.` : '');
  write(status, '');

  for (const button of buttons('[data-copy]')) {
    button.onclick = async () => {
      const field = button.dataset.copy === 'link' ? find('input', 'link') : find('textarea', 'command');
      field.select();
      // Only a page on HTTPS or on this machine has a clipboard.
      const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      write(status, copied ? 'Copied.' : 'It is selected; copy it with the keys.');
    };
  }
  for (const format of /** @type {const} */ (['png', 'gif'])) {
    const button = find('button', `save-${format}`), name = `${setup.name}.${format}`;
    button.hidden = tab !== watch;
    button.onclick = async () => {
      write(status, `Drawing ${name}…`);
      try {
        download(name, Uint8Array.from(atob(await watch.save(format)), letter => letter.charCodeAt(0)));
        write(status, `Saved ${name}.`);
      } catch (error) {
        write(status, `Cannot save ${name}: ${error instanceof Error ? error.message : error}`);
      }
    };
  }
  const saveText = find('button', 'save-text');
  saveText.hidden = !setup.file;
  saveText.onclick = () => download(setup.file, lab.address.state.text ?? setup.text);
  find('dialog', 'sharing').showModal();
}
