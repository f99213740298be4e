import type { Notice, NoticesApi, Progress } from '@gable/core';
import { useEffect } from 'preact/hooks';

const INFO_MS = 4000;

function NoticeView({ notice, dismiss }: { notice: Notice; dismiss: NoticesApi['dismiss'] }) {
  const { text, level = 'info', actions = [] } = notice;
  const passing = level === 'info' && actions.length === 0;
  useEffect(() => {
    if (!passing) return undefined;
    const timer = setTimeout(dismiss, INFO_MS, notice);
    return () => clearTimeout(timer);
  }, [notice]);
  const act = (run: () => unknown) => {
    if (level !== 'fatal') dismiss(notice);
    run();
  };
  return (
    <div class={`panel notice ${level}`} role={level === 'info' ? 'status' : 'alert'}>
      <span>{text}</span>
      {actions.map(({ label, run }) => (
        <button key={label} onClick={() => act(run)}>
          {label}
        </button>
      ))}
      {level !== 'fatal' && !passing && (
        <button aria-label="Dismiss" onClick={() => dismiss(notice)}>
          ×
        </button>
      )}
    </div>
  );
}

export const Notices = ({ shown, dismiss }: Pick<NoticesApi, 'shown' | 'dismiss'>) =>
  shown.map((notice) => <NoticeView key={notice.text} notice={notice} dismiss={dismiss} />);

export function Bar({ label, share }: Progress) {
  const percent = Math.round(share * 100);
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent}>
      {label}
      <div class="bar">
        <div style={{ width: `${percent}%` }} />
      </div>
    </div>
  );
}
