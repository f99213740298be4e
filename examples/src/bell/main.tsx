import { arg, defineMain } from '@gable/core';
import audio from '@gable/plugin-audio';
import { useUi } from '@gable/ui';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('bell', { help: 'Puts a bell there.', args: [arg.cell('X Y Z')], run: ctx.ports.place.request });

  const ring = () => ctx.use(audio).service.play(contract.asset('ding.wav'));
  useUi(ctx)?.panel('bottom-right', () => (
    <button onClick={ring}>
      <img src={contract.asset('icon.svg')} alt="Ring the bell" width="24" height="24" />
    </button>
  ));
});
