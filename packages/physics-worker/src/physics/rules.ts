import { Body, GableError, Transform } from '@gable/core';
import { type Entities, Joint, checkBody, checkJoint } from '@gable/core/host';

/** A map with a broken body or joint cannot be saved, so their stores refuse at once what would break one. */
export function guardBodies(entities: Entities): void {
  const bodies = entities.table(Body);
  const transforms = entities.table(Transform);

  bodies.rule = (index, values) => {
    if (!values) return;
    if (!transforms.present[index]) throw new GableError('A Body needs a Transform. Make bodies with ctx.physics.');
    if (values.spec !== undefined) checkBody(values.spec);
  };
  transforms.rule = (index, values) => {
    if (values || !bodies.present[index]) return;
    throw new GableError('The Transform of a body cannot be removed. Remove the body with ctx.physics.despawn.');
  };
  entities.table(Joint).rule = (_, values) => {
    if (values?.spec !== undefined) checkJoint(values.spec);
  };
}
