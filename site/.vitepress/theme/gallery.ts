import { defineComponent, h, onMounted, onUnmounted, ref } from 'vue';

const failure = ref<string>();

/** It has all of Brazier in it, so only the gallery downloads it. */
const projector = () => import('./projector.ts');

export const EffectGallery = defineComponent((_, { slots }) => () => [
  failure.value && h('p', { class: 'warning custom-block', role: 'alert' }, failure.value),
  h('div', { class: 'gallery' }, slots.default?.()),
]);

export const EffectCard = defineComponent({
  props: { name: { type: String, required: true } },
  setup({ name }, { slots }) {
    const canvas = ref<HTMLCanvasElement>();
    const fragment = ref('');
    const unmounted = new AbortController();
    onMounted(async () => {
      if (import.meta.env.SSR) return; // Leaves Brazier out of the build that renders the pages.
      const screen = { name, isScene: false, canvas: canvas.value as HTMLCanvasElement };
      const { fragmentFor, playWhileInView } = await projector();
      fragment.value = await fragmentFor(name);
      await playWhileInView(screen, unmounted.signal, (message) => (failure.value = message));
    });
    onUnmounted(() => unmounted.abort());
    return () =>
      h('a', { href: `studio/index.html${fragment.value}`, target: '_self' }, [
        h('canvas', { ref: canvas, width: 8, height: 5, 'aria-hidden': true }),
        h('b', name),
        h('small', slots.default?.()),
      ]);
  },
});
