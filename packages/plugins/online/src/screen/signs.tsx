import type { FeedLine } from '../feed.ts';
import type { Standing } from '../standing.ts';

/** Round trips in milliseconds from which the sign loses its third bar, and then its second. */
const SLOW = 150;
const VERY_SLOW = 350;

export const Dot = ({ colour }: { colour: string }) => <i class="online-dot" style={{ background: colour }} />;

/** How the connection stands, as bars and in words. */
export function Connection({ standing }: { standing: Standing }) {
  const roundTrip = Math.round(standing.roundTrip.value);
  const isDown = standing.state.value !== 'online';
  const bars = isDown ? 0 : [Infinity, VERY_SLOW, SLOW].filter((limit) => roundTrip < limit).length;
  return (
    <span class="online-connection" data-bars={bars}>
      <span class="online-bars" aria-hidden="true">
        <i />
        <i />
        <i />
      </span>
      {isDown ? <span role="status">Reconnecting…</span> : `${roundTrip} ms`}
    </span>
  );
}

/** Each name and each text is isolated, so that one in a right-to-left script cannot reorder the other. */
export function Line({ line: { from, name, text, isNews }, standing }: { line: FeedLine; standing: Standing }) {
  return (
    <p class={isNews ? 'online-line online-news' : 'online-line'} style={{ '--player': standing.colourOf(from) }}>
      <bdi class="online-speaker">{name}</bdi>
      {isNews ? ' ' : ': '}
      <bdi>{text}</bdi>
    </p>
  );
}

export const ChatIcon = () => (
  <svg viewBox="0 0 20 20" width="18" height="18" fill="currentColor" aria-hidden="true">
    <path d="M4 3h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H9l-4 4v-4H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z" />
  </svg>
);

export const PeopleIcon = () => (
  <svg viewBox="0 0 20 20" width="18" height="18" fill="currentColor" aria-hidden="true">
    <circle cx="7.5" cy="6.5" r="3.2" />
    <circle cx="14.5" cy="7.5" r="2.4" />
    <path d="M1 17a6.5 6 0 0 1 13 0zM15.4 17a7.5 7.5 0 0 0-2-5.2A5 5 0 0 1 19.5 17z" />
  </svg>
);
