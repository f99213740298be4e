// The manual: the pages under docs/, in the order of the README's table, and with the titles that it gives them.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const LINK_THAT_BEGINS_A_ROW = /^\|\s*\[([^\]]+)\]\(([^)#]+\.md)\)/gm;

export class Manual {
  /** TypeDoc's documents, in the order for the navigation. A page that the README does not list comes last. */
  pages = [];
  #titles = new Map();

  constructor(checkout) {
    const readme = readFileSync(join(checkout, 'README.md'), 'utf8');
    for (const [, title, path] of readme.matchAll(LINK_THAT_BEGINS_A_ROW)) {
      this.#titles.set(resolve(checkout, path), title.replaceAll('`', ''));
    }
  }

  read(project) {
    const files = [...this.#titles.keys()];
    const fileOf = (page) => resolve(project.files.getReflectionPath(page));
    const placeOf = (page) => (files.includes(fileOf(page)) ? files.indexOf(fileOf(page)) : files.length);
    this.pages = (project.documents ?? []).toSorted((a, b) => placeOf(a) - placeOf(b));
    for (const page of this.pages) {
      const heading = /^# (.+)/m.exec(readFileSync(fileOf(page), 'utf8'))?.[1];
      page.name = this.#titles.get(fileOf(page)) ?? heading ?? page.name;
    }
  }
}
