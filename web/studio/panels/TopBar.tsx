import { Braces, Download, FolderOpen, LayoutGrid, List, Redo2, Share2, Undo2 } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { IconButton, MenuButton, Toggle } from '../controls/buttons.tsx';
import { TextInput } from '../controls/inputs.tsx';
import { openFiles } from '../document/open_files.ts';
import { report, useSettings } from '../document/settings.ts';
import { copyCode, copyLink, download, fileName, saveEffect } from '../document/sharing.ts';
import { change, redo, undo, useWork } from '../document/work.ts';
import icon from '../icon.svg';
import { usePlayback } from '../preview/playback.ts';
import { usePlayer } from '../preview/transport.ts';
import { useEffectList } from './EffectList.tsx';
import { useGallery } from './Gallery.tsx';

async function exportPicture(): Promise<void> {
  const picture = await usePlayer.getState().player?.picture();
  if (picture) download(fileName('png'), picture);
  else report('There is no picture to export without a preview.');
}

const isOneShot = () => usePlayback.getState().info?.duration !== undefined;

const waysOut = Object.entries({
  'Copy link': copyLink,
  'Export PNG': exportPicture,
  'Copy three.js code': () => copyCode('three.js', isOneShot()),
  'Copy React code': () => copyCode('React', isOneShot()),
  'Copy C++ code': () => copyCode('C++', isOneShot()),
}).map(([name, action]) => ({ name, choose: () => void action().catch(report) }));

export function TopBar() {
  const { now, past, future } = useWork();
  const showsText = useSettings((state) => state.showsText);
  return (
    <div className="top-bar">
      <h1>
        <img src={icon} alt="" /> Brazier <span>Studio</span>
      </h1>
      <IconButton
        label="My effects"
        text="My effects"
        icon={List}
        onPress={() => useEffectList.setState({ isOpen: true })}
      />
      <IconButton
        label="Gallery"
        text="Gallery"
        icon={LayoutGrid}
        onPress={() => useGallery.setState({ isOpen: true })}
      />
      <FileTrigger allowsMultiple onSelect={(files) => void openFiles([...(files ?? [])])}>
        <IconButton label="Open files" text="Open" icon={FolderOpen} />
      </FileTrigger>
      <hr />
      <IconButton label="Undo" icon={Undo2} disabled={past.length === 0} onPress={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={future.length === 0} onPress={redo} />
      <TextInput
        label="File name"
        className="file-name"
        value={now.name}
        onChange={(name) => change({ name }, 'file name')}
      />
      <Toggle
        label="Text panel"
        text="Text"
        icon={Braces}
        on={showsText}
        onChange={(on) => useSettings.setState({ showsText: on })}
      />
      <MenuButton label="Share" text="Share" icon={Share2} choices={waysOut} />
      <IconButton label="Save" text="Save" icon={Download} className="primary" onPress={saveEffect} />
    </div>
  );
}
