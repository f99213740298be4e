import type { HostedPlugin } from './host.ts';

interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const placesIn = (stack = ''): Place[] =>
  Array.from(stack.matchAll(/((?:file|https?):\/\/\S+?):(\d+):(\d+)/g), ([, file, line, column]) => ({
    file: file!,
    line: Number(line),
    column: Number(column),
  }));

const isBefore = (a: Place, b: Place) => a.file === b.file && (a.line - b.line || a.column - b.column) < 0;

/**
 * The plugin in whose code an error was made, for a rejection that reached no guard. In a bundle, a half's code lies
 * between the places of its two `marks`. The dev server serves each file by itself, so there the folder tells.
 */
export function pluginBehind(error: unknown, plugins: readonly HostedPlugin[]): string | undefined {
  const holds = (place: Place, { contract: { source, builtin }, marks }: HostedPlugin) => {
    const [start, end] = marks?.map((mark) => placesIn(mark)[0]) ?? [];
    if (builtin || !start || !end) return false;
    if (start.file === end.file) return isBefore(start, place) && isBefore(place, end);
    const folder = source.slice(0, source.lastIndexOf('/') + 1);
    return place.file.startsWith(folder) && !place.file.includes('node_modules/', folder.length);
  };
  const deepestFirst = plugins.toSorted((a, b) => b.contract.source.length - a.contract.source.length);
  const places = placesIn(error instanceof Error ? error.stack : '');
  return places.flatMap((place) => deepestFirst.find((plugin) => holds(place, plugin)) ?? [])[0]?.contract.id;
}
