import { defineComponent, h, ref } from 'vue';

/** A task's picture, with a button that runs the task's code in its place. */
export const LiveSample = defineComponent({
  props: { name: { type: String, required: true } },
  setup(props, { slots }) {
    const isRunning = ref(false);
    return () =>
      h('div', { class: 'live-sample' }, [
        isRunning.value
          ? h('iframe', { src: `../../samples/${props.name}.html`, title: 'The code of this page, running' })
          : slots.default?.(),
        h('button', { onClick: () => (isRunning.value = !isRunning.value) }, isRunning.value ? 'Stop' : 'Run it here'),
      ]);
  },
});
