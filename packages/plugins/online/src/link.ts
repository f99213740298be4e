/** A world's link is the page's own address with `?world=ID`. */
const PARAMETER = 'world';

/** The world that the page's address names. */
export const worldInAddress = (): string | undefined =>
  new URL(location.href).searchParams.get(PARAMETER)?.trim() || undefined;

/** Makes the page's address name this world or none, so that a reload comes back to the same place. */
export function putInAddress(world: string | undefined): void {
  const address = new URL(location.href);
  if (world === undefined) address.searchParams.delete(PARAMETER);
  else address.searchParams.set(PARAMETER, world);
  history.replaceState(history.state, '', address);
}

/** The rest of the page's query and its fragment are left out, since they may be this player's secrets. */
export function linkTo(world: string): string {
  const link = new URL(location.pathname, location.origin);
  link.searchParams.set(PARAMETER, world);
  return link.href;
}

/** Finds the world in what someone has pasted: a link, a message with a link in it, or a bare id. */
export function worldIn(text: string): string | undefined {
  const inLink = new RegExp(`[?&]${PARAMETER}=([\\w-]+)`).exec(text);
  return inLink?.[1] ?? /^\s*([\w-]+)\s*$/.exec(text)?.[1];
}

/** Whether the link leads nowhere on any other computer. */
export const isLoopback = (): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** Copies the text of a field, and says whether that worked. The text stays selected, for the player to copy if not. */
export async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page on plain HTTP has no clipboard API, and a frame may be refused it.
    return document.execCommand('copy');
  }
}
