import { X } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from 'react-aria-components';
import { IconButton } from '../controls/buttons.tsx';
import { baseName, listed } from '../document/file_names.ts';
import { missingImages } from '../document/images.ts';
import { useNotices } from '../document/settings.ts';
import { keepAgain, useWork } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { useKept } from '../storage/keeper.ts';

const newsMs = 3000;

function Dismiss({ notice }: { notice: 'failure' | 'offer' | 'waiting' }) {
  return (
    <IconButton
      label="Dismiss"
      icon={X}
      className="small"
      onPress={() => useNotices.setState({ [notice]: undefined })}
    />
  );
}

function OfferNotice() {
  const offer = useNotices((state) => state.offer);
  const revision = useWork(({ now }) => now.revision);
  if (offer?.revision !== revision) return null;
  return (
    <p className="notice">
      <span>
        {offer.text}
        <span className="choices">
          {offer.choices.map(({ name, choose }) => (
            <Button
              key={name}
              className="button small primary"
              onPress={() => {
                useNotices.setState({ offer: undefined });
                choose();
              }}
            >
              {name}
            </Button>
          ))}
        </span>
      </span>
      <Dismiss notice="offer" />
    </p>
  );
}

const needs = (names: string[]) => `needs ${listed(names)}. Drop ${names.length > 1 ? 'them' : 'it'} here.`;

function MissingFiles() {
  const waiting = useNotices((state) => state.waiting);
  const file = useWork((state) => state.file);
  const images = [...new Set(missingImages(file).map(({ path }) => baseName(path)))];
  return (
    <>
      {images.length > 0 && (
        <p className="notice bad">
          <span>
            This effect {needs(images)}
            <small>A missing image is white here, and a game will not load the file without it.</small>
          </span>
        </p>
      )}
      {waiting && (
        <p className="notice bad">
          <span>
            {waiting.files[0]?.name} {needs(waiting.lacks)}
          </span>
          <Dismiss notice="waiting" />
        </p>
      )}
    </>
  );
}

function Caveats() {
  const ofBackdrop = usePlayback((state) => state.backdropCaveat);
  const ofEffect = usePlayback((state) => state.effectCaveats);
  const text = [ofBackdrop ?? [], ofEffect ?? []].flat().join('\n');
  return text !== '' && <p className="notice">{text}</p>;
}

export function Notices() {
  const { failure, news } = useNotices();
  const trouble = useKept((state) => state.trouble);
  const isDeleted = useKept((state) => state.isDeleted);
  const problem = usePlayback((state) => state.problem);
  const hasEffect = usePlayback(({ info }) => info !== undefined);
  useEffect(() => {
    const timer = setTimeout(() => useNotices.setState({ news: undefined }), newsMs);
    return () => clearTimeout(timer);
  }, [news]);
  return (
    <div className="notices">
      <div role="status">
        {news && <p className="notice">{news.text}</p>}
        <OfferNotice />
        <Caveats />
      </div>
      <div role="alert">
        {trouble !== undefined && <p className="notice bad">{trouble}</p>}
        {isDeleted && (
          <p className="notice bad">
            <span>This effect has been deleted elsewhere, and only this tab still has it.</span>
            <Button className="button small primary" onPress={keepAgain}>
              Keep it
            </Button>
          </p>
        )}
        <MissingFiles />
        {problem && (
          <p className="notice bad">
            <span>
              {problem.line !== undefined && <b>Line {problem.line}: </b>}
              {problem.message}
              {hasEffect && <small>This is the last effect that was good.</small>}
            </span>
          </p>
        )}
        {failure !== undefined && (
          <p className="notice bad">
            <span>{failure}</span>
            <Dismiss notice="failure" />
          </p>
        )}
      </div>
    </div>
  );
}
