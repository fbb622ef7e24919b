// Joins the three parts of the game: the match, the page's controls and panels, and the three.js view.
import { Game } from './match/game.js';
import { now } from './match/sight.js';
import { type Ticket, saveTicket, savedTicket } from './match/ticket.js';
import { Controls } from './page/controls.js';
import { element } from './page/dom.js';
import { Door } from './page/door.js';
import { Hud } from './page/hud.js';
import { Labels } from './page/labels.js';
import { matchInAddress, showMatchInAddress } from './page/link.js';
import { Menu } from './page/menu.js';
import { showFailure, showTrouble } from './page/trouble.js';
import type { View } from './view/view.js';

const canvas = element('view') as HTMLCanvasElement;

async function start() {
  const rules = await WebAssembly.compileStreaming(fetch('quake.wasm'));
  let view: View | undefined;
  const controls = new Controls(canvas, () => !door.isOpen && !menu.isOpen);
  const door = new Door((text) => game.isName(text), join);
  const menu = new Menu(() => leave(''));
  const [hud, labels] = [new Hud(), new Labels()];

  const game: Game = new Game(rules, new URL('play', location.href.replace(/^http/, 'ws')), {
    keys: () => controls.takeKeys(),
    look: () => controls.look(),
    restoreTiles: () => view?.restoreTiles(),
    takeTiles: (tiles, warnedAt, dropsAt) => view?.takeTiles(tiles, warnedAt, dropsAt),
    event: (event, isOwn) => {
      view?.showEvent(event);
      if (isOwn && event.kind === 'arrival') controls.face(event.yaw);
    },
    seated: saveTicket,
    heard: (time) => view?.keepUp(time),
    disconnected: (reason, retrying) =>
      retrying ? hud.say(`Reconnecting: ${reason}`) : leave(`Disconnected: ${reason}`),
  });

  function join(ticket: Ticket): void {
    door.close(ticket);
    showMatchInAddress(ticket.match);
    menu.offer(ticket.match);
    hud.say('Joining…');
    game.join(ticket);
  }

  function leave(notice: string): void {
    game.leave();
    saveTicket(undefined);
    menu.withdraw();
    hud.say('');
    view?.restoreTiles();
    door.open(notice);
  }

  function frame(): void {
    requestAnimationFrame(frame);
    const time = now();
    const sight = game.advance(time);
    view?.draw(sight, controls.look(), time, door.isOpen);
    hud.show(sight);
    menu.show(sight);
    if (view) labels.show(sight, view.camera);
  }

  async function openView(): Promise<View> {
    const { View } = await import('./view/view.js');
    view = await View.create(canvas, showTrouble);
    game.retellFloor();
    menu.credit(view.graphics.api);
    document.body.classList.remove('loading');
    return view;
  }

  // The server keeps a body for only a few seconds, so a reloaded page goes back to it before it loads any graphics.
  const saved = savedTicket();
  if (saved?.match === matchInAddress()) join(saved);
  else door.open('', { name: saved?.name ?? '', match: matchInAddress() });
  frame();
  const viewing = openView();
  viewing.catch(showFailure);
  return { game, controls, viewing };
}

/** What is running, for the console and for tests. */
export const started = start();
started.catch(showFailure);
