import type { Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { EffectCard, EffectGallery } from './gallery.ts';
import { LiveSample } from './live_sample.ts';
import './style.css';

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    app
      .component('EffectCard', EffectCard)
      .component('EffectGallery', EffectGallery)
      .component('LiveSample', LiveSample);
  },
} satisfies Theme;
