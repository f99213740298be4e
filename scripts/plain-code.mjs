// Rules for the linter that refuse expressions which save a line at the reader's cost.

const WRAPPERS = ['ParenthesizedExpression', 'TSAsExpression', 'TSNonNullExpression', 'ChainExpression'];

/** The node that uses this one's value, past any brackets and type assertions. */
function userOf(node) {
  let user = node.parent;
  while (WRAPPERS.includes(user.type)) user = user.parent;
  return user;
}

function unwrapped(node) {
  let inner = node;
  while (inner && WRAPPERS.includes(inner.type)) inner = inner.expression;
  return inner;
}

/** Whether nothing reads the expression's value: it is a statement, or the first or last part of a `for`. */
function standsAlone(node) {
  const user = userOf(node);
  if (user.type === 'ExpressionStatement') return true;
  if (user.type === 'SequenceExpression') return standsAlone(user);
  return user.type === 'ForStatement' && unwrapped(user.test) !== node;
}

const methodOf = (node) => (node?.type === 'CallExpression' ? unwrapped(node.callee).property?.name : undefined);

const rule = (message, visitors) => ({
  meta: { type: 'suggestion' },
  create: (context) => visitors((node) => context.report({ node, message }), context.sourceCode),
});

const noInnerAssignment = rule('Give this assignment a statement of its own.', (report) => ({
  AssignmentExpression(node) {
    if (!standsAlone(node)) report(node);
  },
  // `cells[at++]` and `const id = next++` are read at a glance. A count that also decides something is not.
  UpdateExpression(node) {
    const deciding = ['BinaryExpression', 'LogicalExpression', 'IfStatement', 'WhileStatement', 'UnaryExpression'];
    if (deciding.includes(userOf(node).type)) report(node);
  },
}));

const noPairedAssignment = rule('Assign each of these in a statement of its own.', (report, source) => {
  const textsOf = ({ elements }) => elements.map((element) => element && source.getText(element));
  const isSwap = (left, right) => String(textsOf(left)) === String(textsOf(right).toReversed());
  function check(node, left, given) {
    const right = unwrapped(given);
    if (left.type === 'ArrayPattern' && right?.type === 'ArrayExpression' && !isSwap(left, right)) report(node);
  }
  return {
    AssignmentExpression: (node) => check(node, node.left, node.right),
    VariableDeclarator: (node) => check(node, node.id, node.init),
  };
});

const noReturnVoid = rule('Make the call in one statement, and return in the next.', (report) => ({
  ReturnStatement(node) {
    const value = unwrapped(node.argument);
    if (value?.type === 'UnaryExpression' && value.operator === 'void') report(node);
  },
}));

const noHiddenChange = rule('Change the collection in a statement of its own.', (report) => ({
  CallExpression(node) {
    const user = userOf(node);
    const method = methodOf(node);
    const counted = method === 'push' && ['BinaryExpression', 'LogicalExpression'].includes(user.type);
    const measured = ['add', 'set'].includes(method) && user.property?.name === 'size';
    const guarded = user.type === 'LogicalExpression' && unwrapped(user.right) === node;
    if (counted || measured || (guarded && ['add', 'set', 'delete'].includes(method))) report(node);
  },
}));

export default {
  meta: { name: 'plain' },
  rules: {
    'no-inner-assignment': noInnerAssignment,
    'no-paired-assignment': noPairedAssignment,
    'no-return-void': noReturnVoid,
    'no-hidden-change': noHiddenChange,
  },
};
