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
import { hexOf, previewOf } from '../document/colors.ts';
import { readHex } from './entries.ts';
import { Entry, type InputProps, type Typing } from './inputs.tsx';

const toHex = (color: Color) => color.toString('hexa').toLowerCase().replace(/ff$/, '');

export function ColorInput({ label, value, onChange, hold }: InputProps<string> & Typing) {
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
      <Entry {...{ label, value, onChange, hold }} read={readHex} className="code" />
    </div>
  );
}
