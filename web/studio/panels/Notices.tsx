import { X } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from 'react-aria-components';
import { IconButton } from '../controls/buttons.tsx';
import { useNotices } from '../document/settings.ts';
import { keepAgain } from '../document/work.ts';
import { usePlayback } from '../preview/playback.ts';
import { useKept } from '../storage/keeper.ts';

const newsMs = 3000;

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
      <div role="status">{news && <p className="notice">{news.text}</p>}</div>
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
            <IconButton
              label="Dismiss"
              icon={X}
              className="small"
              onPress={() => useNotices.setState({ failure: undefined })}
            />
          </p>
        )}
      </div>
    </div>
  );
}
