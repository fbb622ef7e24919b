import { builtinScenes, checkScene } from 'brazier';
import { Plus, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, Dialog, Heading, Input, Modal, ModalOverlay, TextField } from 'react-aria-components';
import { create } from 'zustand';
import { IconButton } from '../controls/buttons.tsx';
import { parseObject } from '../document/json.ts';
import { blankText, libraryTexts } from '../document/library.ts';
import { report } from '../document/settings.ts';
import { change, openEffect } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { usePlayer } from '../preview/transport.ts';
import { type Entry, GalleryCard } from './GalleryCard.tsx';

export const useGallery = create(() => ({ isOpen: false }));

async function listEntries(): Promise<Entry[]> {
  const effects = [...libraryTexts].map(([name, text]) => {
    return { name, isScene: false, description: parseObject(text)?.description as string };
  });
  const scenes = (await builtinScenes()).map(async (name) => {
    return { name, isScene: true, description: (await checkScene(name)).description };
  });
  return [...effects.sort((a, b) => a.name.localeCompare(b.name)), ...(await Promise.all(scenes))];
}

function close(): void {
  useGallery.setState({ isOpen: false });
}

function open({ name, isScene }: Entry): void {
  close();
  if (isScene) {
    change({ backdrop: { builtin: name } });
    usePlayer.getState().player?.frameBackdrop().catch(report);
  } else {
    openEffect(name, libraryTexts.get(name) ?? blankText);
  }
}

/** Those that have every word, with any that are named by them first. */
function matching(entries: Entry[], wanted: string): Entry[] {
  const words = wanted.toLowerCase().split(/\s+/);
  const hasAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  return entries
    .filter(({ name, description }) => hasAll(`${name} ${description}`))
    .sort((a, b) => Number(hasAll(b.name)) - Number(hasAll(a.name)));
}

const cardsOf = (entries: Entry[]) =>
  entries.map((entry) => <GalleryCard key={entry.name} entry={entry} onPress={() => open(entry)} />);

function Shelves({ wanted }: { wanted: string }) {
  const [entries, setEntries] = useState<Entry[]>([]);
  const isWebGl = usePlayer(({ player }) => player?.preview.backend === 'webgl');
  useEffect(() => void listEntries().then(setEntries, report), []);
  const found = matching(entries, wanted);
  const [effects, scenes] = [found.filter(({ isScene }) => !isScene), found.filter(({ isScene }) => isScene)];
  return (
    <div className="scroller">
      <h3 aria-live="polite">
        {wanted !== '' && effects.length === 0
          ? `No effect matches “${wanted}”`
          : `${effects.length} ${effects.length === 1 ? 'effect' : 'effects'}`}
      </h3>
      <div className="cards">
        {(wanted === '' || effects.length === 0) && (
          <Button className="card" onPress={() => open({ name: 'untitled', description: '', isScene: false })}>
            <span className="picture">
              <Plus aria-hidden />
            </span>
            <b>New effect</b>
            <small>One emitter to begin from</small>
          </Button>
        )}
        {cardsOf(effects)}
      </div>
      {scenes.length > 0 && <h3>Scenes, to stand behind your effect{isWebGl && '. Only WebGPU shows them'}</h3>}
      <div className="cards">{cardsOf(scenes)}</div>
    </div>
  );
}

function Contents() {
  const [wanted, setWanted] = useState('');
  return (
    <Dialog className="panel dialog gallery">
      <div className="title">
        <Heading slot="title">Gallery</Heading>
        <span className="hint">
          Or drop an effect, a three.quarks export, a texture or a glTF model anywhere on the page.
        </span>
        <TextField aria-label="Search the gallery" className="text-field" value={wanted} onChange={setWanted}>
          <Input placeholder="Search" spellCheck={false} autoComplete="off" />
        </TextField>
        <IconButton label="Close the gallery" icon={X} onPress={close} />
      </div>
      <Shelves wanted={wanted.trim()} />
    </Dialog>
  );
}

export function Gallery() {
  const isOpen = useGallery((state) => state.isOpen);
  useEffect(() => usePlayback.setState({ covered: isOpen }), [isOpen]);
  return (
    <ModalOverlay className="overlay" isOpen={isOpen} isDismissable onOpenChange={close}>
      <Modal className="modal">
        <Contents />
      </Modal>
    </ModalOverlay>
  );
}
