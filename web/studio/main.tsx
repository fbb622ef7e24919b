import '@fontsource-variable/inter';
import { useEffect } from 'react';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { useSettings } from './document/settings.ts';
import { useWork } from './document/work.ts';
import { listenToPage, openLink } from './page_events.ts';
import { EffectList } from './panels/EffectList.tsx';
import { Gallery, useGallery } from './panels/Gallery.tsx';
import { Inspector } from './panels/Inspector.tsx';
import { TextPanel } from './panels/TextPanel.tsx';
import { Timeline } from './panels/Timeline.tsx';
import { TopBar } from './panels/TopBar.tsx';
import { Viewport } from './panels/Viewport.tsx';
import { mayHavePreview } from './preview/previews.ts';
import { startPlayer } from './preview/transport.ts';
import { connectStorage } from './storage/effect_list.ts';
import './style/page.css';
import './style/controls.css';
import './style/inspector.css';
import './style/viewport.css';
import './style/timeline.css';
import './style/effect_list.css';

function Studio() {
  const showsText = useSettings((state) => state.showsText);
  const name = useWork(({ now }) => now.name);
  useEffect(() => {
    document.title = `${name} · Brazier Studio`;
  }, [name]);
  return (
    <I18nProvider locale="en-GB">
      <main data-text={showsText || undefined}>
        <TopBar />
        <Viewport />
        <Timeline />
        <Inspector />
        {showsText && <TextPanel />}
      </main>
      <Gallery />
      <EffectList />
    </I18nProvider>
  );
}

const hadWork = await connectStorage();
const hadLink = await openLink();
useGallery.setState({ isOpen: !hadWork && !hadLink && mayHavePreview() });
listenToPage();
startPlayer();
createRoot(document.getElementById('studio') as HTMLElement).render(<Studio />);
