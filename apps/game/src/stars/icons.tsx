export const StarIcon = ({ lit = true }: { lit?: boolean }) => (
  <svg class={lit ? 'star' : 'star unlit'} viewBox="0 0 20 20" aria-hidden="true">
    <path d="M10 1.5l2.6 5.6 6.1.7-4.5 4.2 1.2 6-5.4-3-5.4 3 1.2-6L1.3 7.8l6.1-.7z" />
  </svg>
);

export const PauseIcon = () => (
  <svg viewBox="0 0 20 20" width="16" height="16" fill="currentColor" aria-hidden="true">
    <path d="M4 3h4v14H4zM12 3h4v14h-4z" />
  </svg>
);
