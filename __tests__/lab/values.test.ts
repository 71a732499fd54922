import { describe, expect, test } from '@jest/globals';
import { LAYERING } from '../helm/values/cases.ts';
import { useChartRepository } from './support/chart-repository.ts';
import { useCluster } from './support/cluster.ts';
import { MAJORS } from './support/tools.ts';
import { workspace } from './support/workspace.ts';

const cluster = useCluster();
const repository = useChartRepository('echo', {
  '1.0.0': {
    'Chart.yaml': 'apiVersion: v2\nname: echo\nversion: 1.0.0\n',
    'templates/values.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  values: {{ toJson .Values | quote }}
`,
  },
});

function setText([name, value, how], major) {
  const channel = how?.startsWith('set_') ? how : 'set';
  const fields = Object.entries({ name, value, ...(how && channel === 'set' && { type: how }) });
  const body = `{\n${fields.map(([key, item]) => `${key} = ${JSON.stringify(item)}\n`).join('')}}`;
  return { channel, text: major === 2 ? `${channel} ${body}` : body };
}

function releaseText([, documents, sets], name, major) {
  const entries = sets.map((entry) => setText(entry, major));
  const textsOf = (channel) => entries.filter((entry) => entry.channel === channel).map(({ text }) => text);
  const channels = [...new Set<string>(entries.map(({ channel }) => channel))];
  const written = channels.map((channel) =>
    major === 2 ? textsOf(channel).join('\n') : `${channel} = [${textsOf(channel).join(',')}]`,
  );
  return `resource "helm_release" "${name}" {
name = "${name}"
repository = "${repository.url}"
chart = "echo"
version = "1.0.0"
wait = false
values = ${JSON.stringify(documents)}
${written.join('\n')}
}
`;
}

describe.each(MAJORS)('Helm provider %i', (major) => {
  test('hands the chart the values that we compute', async () => {
    const nameOf = (at) => `major-${major}-case-${at}`;
    const files = { 'main.tf': LAYERING.map((row, at) => releaseText(row, nameOf(at), major)).join('') };
    await (await workspace(files, { cluster, major })).apply();

    const live = await cluster.objects('configmaps');
    const echoed = LAYERING.map(([name], at) => [name, JSON.parse(live[`ConfigMap/${nameOf(at)}`].data.values)]);
    expect(echoed).toEqual(LAYERING.map(([name, , , expected]) => [name, expected]));
  });
});
