import { useState } from 'react';
import {
  Button,
  type Color,
  ColorArea,
  ColorPicker,
  ColorSlider,
  ColorThumb,
  Dialog,
  DialogTrigger,
  Popover,
  SliderTrack,
  parseColor,
} from 'react-aria-components';
import { hexOf, isHex, previewOf } from '../document/colors.ts';
import { type InputProps, TextInput } from './inputs.tsx';

const toHex = (color: Color) => color.toString('hexa').toLowerCase().replace(/ff$/, '');

export function ColorInput({ label, value, onChange }: InputProps<string>) {
  const hex = hexOf(previewOf(value, {}));
  // A hex code forgets the hue of a grey, so the picker keeps its own colour for as long as that gives the same code.
  const [picked, setPicked] = useState<Color>();
  const color = picked && toHex(picked) === hex ? picked : parseColor(hex).toFormat('hsb');
  return (
    <div className="color">
      <DialogTrigger>
        <Button className="swatch" aria-label={`Pick ${label}`} style={{ color: hex }} />
        <Popover className="popover" placement="left top" offset={8}>
          <Dialog className="picker" aria-label={`Pick ${label}`}>
            <ColorPicker
              value={color}
              onChange={(next) => {
                setPicked(next);
                onChange(toHex(next));
              }}
            >
              <ColorArea colorSpace="hsb" xChannel="saturation" yChannel="brightness">
                <ColorThumb />
              </ColorArea>
              {(['hue', 'alpha'] as const).map((channel) => (
                <ColorSlider key={channel} colorSpace="hsb" channel={channel}>
                  <SliderTrack>
                    <ColorThumb />
                  </SliderTrack>
                </ColorSlider>
              ))}
            </ColorPicker>
          </Dialog>
        </Popover>
      </DialogTrigger>
      <TextInput label={label} value={value} accepts={isHex} onChange={onChange} className="code" />
    </div>
  );
}
