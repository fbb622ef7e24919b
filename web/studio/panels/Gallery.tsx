import { builtinScenes, checkScene } from 'brazier';
import { Plus, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { create } from 'zustand';
import { IconButton } from '../controls/buttons.tsx';
import { parseObject } from '../document/json.ts';
import { blankText, libraryTexts } from '../document/library.ts';
import { report } from '../document/settings.ts';
import { change, openEffect } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { usePlayer } from '../preview/transport.ts';

interface Entry {
  name: string;
  description: string;
  isScene: boolean;
}

export const useGallery = create<{ isOpen: boolean; pictures: Partial<Record<string, string>> }>(() => ({
  isOpen: false,
  pictures: {},
}));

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

function Cards({ entries }: { entries: Entry[] }) {
  const pictures = useGallery((state) => state.pictures);
  return entries.map((entry) => (
    <Button key={entry.name} className="card" onPress={() => open(entry)}>
      {pictures[entry.name] === undefined ? (
        <span className="picture" />
      ) : (
        <img className="picture" src={pictures[entry.name]} alt="" />
      )}
      <b>{entry.name}</b>
      <small>{entry.description}</small>
    </Button>
  ));
}

function Shelves() {
  const [entries, setEntries] = useState<Entry[]>([]);
  const { player } = usePlayer();
  useEffect(() => void listEntries().then(setEntries, report), []);
  useEffect(() => {
    const closed = new AbortController();
    const drawPictures = async () => {
      for (const { name, isScene } of entries) {
        if (!player || closed.signal.aborted || useGallery.getState().pictures[name] !== undefined) continue;
        const picture = await (isScene
          ? player.photographer.scenePicture(name)
          : player.photographer.effectPicture(new Blob([libraryTexts.get(name) ?? ''])));
        useGallery.setState(({ pictures }) => ({ pictures: { ...pictures, [name]: picture } }));
      }
    };
    drawPictures().catch(report);
    return () => closed.abort();
  }, [entries, player]);
  return (
    <div className="scroller">
      <h3>Effects</h3>
      <div className="cards">
        <Button className="card" onPress={() => open({ name: 'untitled', description: '', isScene: false })}>
          <span className="picture">
            <Plus aria-hidden />
          </span>
          <b>New effect</b>
          <small>One emitter to begin from</small>
        </Button>
        <Cards entries={entries.filter(({ isScene }) => !isScene)} />
      </div>
      <h3>Scenes, to stand behind your effect{player?.preview.backend === 'webgl' && '. Only WebGPU shows them'}</h3>
      <div className="cards">
        <Cards entries={entries.filter(({ isScene }) => isScene)} />
      </div>
    </div>
  );
}

export function Gallery() {
  const isOpen = useGallery((state) => state.isOpen);
  useEffect(() => usePlayback.setState({ covered: isOpen }), [isOpen]);
  return (
    <ModalOverlay className="overlay" isOpen={isOpen} isDismissable onOpenChange={close}>
      <Modal className="modal">
        <Dialog className="panel dialog gallery">
          <div className="title">
            <Heading slot="title">Gallery</Heading>
            <span className="hint">
              Or drop an effect, a three.quarks export, a texture or a glTF model anywhere on the page.
            </span>
            <IconButton label="Close the gallery" icon={X} onPress={close} />
          </div>
          <Shelves />
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
