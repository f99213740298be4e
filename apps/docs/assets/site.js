// Runs in every page of the site. It draws the Mermaid diagrams, and opens the manual's list on the front page.
const assets = new URL('.', document.currentScript.src);

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme === 'os' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
}

async function drawDiagrams(blocks) {
  window.mermaid.initialize({ startOnLoad: false, theme: isDark() ? 'dark' : 'neutral' });
  for (const [index, block] of blocks.entries()) {
    const { svg } = await window.mermaid.render(`diagram-${index}`, block.textContent);
    const figure = document.createElement('figure');
    figure.className = 'gable-diagram';
    figure.innerHTML = svg;
    block.parentElement.replaceWith(figure);
  }
}

// Mermaid is larger than all the rest, so only a page with a diagram loads it.
const blocks = [...document.querySelectorAll('code.mermaid')];
if (blocks.length > 0) {
  const script = document.createElement('script');
  script.src = new URL('mermaid.js', assets).href;
  script.addEventListener('load', () => {
    // Mermaid measures its text, which it cannot do while TypeDoc keeps the page hidden.
    document.body.style.removeProperty('display');
    void drawDiagrams(blocks);
  });
  document.head.append(script);
}

function openManual() {
  document.querySelector('.site-menu details')?.setAttribute('open', '');
}

// TypeDoc opens the part of the navigation that has the page, but knows the front page only as index.html.
if (location.pathname.endsWith('/')) {
  openManual();
  new MutationObserver(openManual).observe(document.querySelector('#tsd-nav-container'), { childList: true });
}
