// Follows every link of the finished site. TypeDoc checks some itself, but not an anchor within a page or a link in HTML.
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

const TAG = /<[a-z][^<>]*>/g;
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

/** The values that some attributes have anywhere in a page. */
function valuesOf(html, attributes) {
  const pattern = new RegExp(`\\s(?:${attributes.join('|')})="([^"]*)"`, 'g');
  const tags = html.match(TAG) ?? [];
  return new Set(tags.flatMap((tag) => [...tag.matchAll(pattern)].map(([, value]) => value)));
}

/** A sentence for each link that leads nowhere. Links to other sites are not followed, so no network is needed. */
export function deadLinksIn(folder, searchLinks) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
  const pages = new Map();
  for (const name of names) {
    const html = readFileSync(join(folder, name), 'utf8');
    const links = valuesOf(html, ['href', 'src']);
    pages.set(name.replaceAll('\\', '/'), { links, anchors: valuesOf(html, ['id', 'name']) });
  }

  function faultOf(page, link) {
    if (ELSEWHERE.test(link)) return undefined;
    if (link.startsWith('/')) return 'would break under a sub-path';
    const [address, anchor] = link.split('#').map(decodeURIComponent);
    const [path] = address.split('?');
    const target = path ? posix.join(posix.dirname(page), path.replace(/\/$/, '/index.html')) : page;
    if (pages.has(target)) return anchor && !pages.get(target).anchors.has(anchor) ? 'has no such anchor' : undefined;
    const file = join(folder, target);
    const isThere = !target.startsWith('../') && existsSync(file) && statSync(file).isFile();
    return isThere ? undefined : 'does not exist';
  }

  const dead = [];
  for (const [page, { links }] of pages) {
    for (const link of links) {
      const fault = faultOf(page, link);
      if (fault) dead.push(`${page} links to "${link}", which ${fault}.`);
    }
  }
  for (const link of searchLinks) {
    const fault = faultOf('index.html', link);
    if (fault) dead.push(`The search links to "${link}", which ${fault}.`);
  }
  return dead;
}
