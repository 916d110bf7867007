// Importing this module waits for the replay's styles, which a first game does not need.

await new Promise((settle) => {
  const links = ['replay', 'graph', 'marks'].map((name) =>
    Object.assign(document.createElement('link'), { rel: 'stylesheet', href: `assets/replay/${name}.css` }),
  );
  let waiting = links.length;
  const arrived = () => --waiting === 0 && settle(undefined);
  for (const link of links) Object.assign(link, { onload: arrived, onerror: arrived });
  document.head.append(...links);
});

export {};
