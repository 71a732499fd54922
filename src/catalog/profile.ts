// A profile holds what is particular to one add-on and cannot be derived from its chart or schema. Rules ask the profile,
// so that they need not name add-ons. Each file in profiles/ is one profile, and profiles/index.ts lists them.
//
// Every field but `name` is optional, and a check whose field is missing stays silent. A field's comment says where its
// facts usually come from; a profile gives the source of any fact that comes from elsewhere.
import type { ChartKnowledge, ReleaseInputs } from '../helm/chart/types.ts';
import type { KeyPath, Plain, Value } from '../value/value.ts';
import type { ChartSource } from './chart-source.ts';
import type { Compatibility } from './compatibility.ts';
import type { PermissionNeeds } from './iam/needs.ts';
import type { SettingCheck } from './settings/types.ts';

export interface AddonProfile {
  /**
   * The name of the managed add-on if there is one, or else of the chart. A second publisher's chart of the same name
   * gets a profile of its own, named like `bitnami-external-dns`.
   */
  readonly name: string;
  /** Where its charts are published. The profile's other facts apply to each of them. */
  readonly charts?: readonly ChartSource[];
  /** Facts that hold only when it is installed as an EKS managed add-on. */
  readonly managed?: ManagedAddonFacts;

  /** Present when its pods can call AWS. */
  readonly aws?: AwsCaller;
  /** Present when it cannot do its job without AWS credentials. */
  readonly credentials?: CredentialNeed;
  /** The AWS actions that it calls. Its published policy is named in scripts/iam-facts/published.ts. */
  readonly permissions?: PermissionNeeds;
  /** Permissions that newer versions need, and that an older chart's role or a hand-written one is likely to lack. */
  readonly newPermissions?: readonly NewPermission[];

  /** The Kubernetes versions that it runs on, and how it must be upgraded. */
  readonly compatibility?: Compatibility;
  /** Its custom resources that choose the image of the nodes that it launches. */
  readonly nodeClasses?: NodeClasses;

  /** Present when a cluster can run only one, whatever the releases are called. */
  readonly singleton?: Singleton;
  /** The custom resource definitions that the chart installs. Source: the chart's CRDs. */
  readonly crds?: { readonly groups: readonly string[]; readonly offByDefault?: boolean };
  /** Where objects name one of its custom resources. Source: the chart's CRDs. */
  readonly references?: readonly ObjectReference[];
  /** The provisioners that it serves: its own, the in-tree one that it took over, and Auto Mode's counterpart. */
  readonly csiDriver?: {
    readonly name: string;
    readonly inTreeName?: string;
    readonly autoModeName?: string;
    readonly parameters?: ClassParameters;
  };
  /** Present when it can send an Ingress's traffic either to nodes or to pods. */
  readonly ingressTargets?: IngressTargets;
  /** What decides whether a release serves the kinds that catalog/apis has for its chart. */
  readonly crdOptions?: CrdOptions;

  /**
   * Where a key went, when its name alone does not tell. An entry applies only to versions that do not read the old key
   * and do read the new one. List only keys whose value keeps its meaning. An empty `from` is the top level.
   */
  readonly renamedKeys?: readonly (readonly [from: string, to: string])[];
  /** Keys that no fix may switch on, besides those that are risky in every chart. */
  readonly riskyKeys?: readonly RiskyKey[];
  /** Command-line flags that people try to set as values. */
  readonly flags?: Flags;
  /** Present when catalog/flags has its controller's flags. scripts/flag-facts/build.ts names their source. */
  readonly program?: Program;
  /** Present for a chart of Bitnami's. */
  readonly vendorImage?: VendorImage;
  /** The values that it needs and lacks, where the chart itself does not check for them. */
  readonly findMissingValues?: (chart: ChartKnowledge, release: ReleaseInputs) => RequiredValue[];
  /** Find values that the chart takes, and that cannot work together or in that form. */
  readonly settingChecks?: readonly SettingCheck[];
  /** Present when it reads, by default, only the objects that are labelled with its release's name. */
  readonly releaseSelectors?: ReleaseSelectors;

  /** Present when it must be told its cluster's name. */
  readonly clusterName?: ClusterNameSetting;
  /** Present when it works only in its cluster's own region. */
  readonly region?: RegionSetting;
  /** Present when it finds Auto Scaling groups by their tags. */
  readonly groupDiscovery?: GroupDiscovery;
  /** Present when it creates load balancers. */
  readonly loadBalancers?: LoadBalancerFacts;
  /** Where its node classes name a role, subnets and security groups. */
  readonly nodeClassFields?: readonly NodeClassKind[];
  /** The value that names the instance profile of nodes whose class names none. */
  readonly defaultInstanceProfile?: KeyPath;
  /** Where versions of the chart take the name of an SQS queue that must exist. */
  readonly queuePaths?: readonly KeyPath[];

  /** It is the network plugin that EKS nodes use by default. */
  readonly isAwsCni?: boolean;
  /** It is the cluster's DNS server. */
  readonly isClusterDns?: boolean;
  /** Present when EKS installs it by default and every cluster needs it. The clause follows "so". */
  readonly essential?: { readonly consequence: string };
  /** It launches the cluster's nodes, and keeps its own pods off them. */
  readonly launchesNodes?: boolean;
  /** Other pods may need it in order to start, so no fix makes it wait for another release. */
  readonly isNeededByPods?: boolean;
  /** What its DaemonSet gathers from the node that each pod runs on, and so from no other. */
  readonly collects?: 'logs' | 'metrics';
  /** It serves only the node that it runs on, so a cluster without nodes does not miss it. */
  readonly isNodeLocal?: boolean;
  /** It may create any namespace while it runs. */
  readonly createsNamespaces?: boolean;
  /** It asks the instance metadata service for its VPC, unless the value `vpcId` or `vpcTags` is set. */
  readonly discoversVpc?: boolean;
  /** A sentence on how to do without it on Fargate. */
  readonly fargateAlternative?: string;
  /** Present when it serves an extension of the Kubernetes API, so that the control plane connects to its pods. */
  readonly apiService?: ApiService;
  /** A webhook that fails closed and whose port no value changes, for a chart whose templates do not show that. */
  readonly fixedWebhook?: { readonly chart: string; readonly port: number };
}

/** AWS publishes no manifests for managed add-ons, so these facts stand in for what we render from a chart. */
export interface ManagedAddonFacts {
  /**
   * The service account of the pods that call AWS. Source: the trust policy or the `eksctl create iamserviceaccount`
   * command on the add-on's page in the Amazon EKS User Guide.
   */
  readonly account?: {
    readonly namespace: string;
    readonly name: string;
    /** The account of its DaemonSet, where a role for that alone makes sense. */
    readonly nodeName?: string;
  };
  readonly deployments?: readonly AddonDeployment[];
  /** Its admission webhook, which fails closed. No setting changes the port. */
  readonly webhook?: { readonly deployment: string; readonly port: number };
  /** Names that people give for it, besides those of its charts, accounts and Deployments. */
  readonly otherNames?: readonly string[];
  /** The setting by which people ask for Fargate. It does not itself put the pods there. Source: its schema. */
  readonly fargateSetting?: { readonly key: string; readonly value: string };
  /** No setting puts its controller on the host's network. Source: its configuration schema. */
  readonly neverUsesHostNetwork?: boolean;
  /** Every version so far has the form `v1.2.3-eksbuild.4`, so versions newer than the catalog will have it too. */
  readonly hasStableVersionForm?: boolean;
}

/** Sources: `defaultNamespace` in DescribeAddonVersions, and the defaults in the add-on's configuration schema. */
export interface AddonDeployment {
  readonly name: string;
  readonly namespace: string;
  /** Where its settings are in `configuration_values`, if not at the top. */
  readonly under?: readonly string[];
  /** The default tolerations, which a list in the settings replaces. */
  readonly tolerations: Plain;
  /** Its pods are privileged unless `containerSecurityContext` says otherwise. */
  readonly privileged?: boolean;
  /** All of its pods' labels, where they are known. */
  readonly labels?: Plain;
}

export interface AwsCaller {
  /** Picks, among the chart's service account templates, the one for the pods that call AWS. */
  readonly template: RegExp;
  /** Its custom resources can name other service accounts, whose roles it then assumes. */
  readonly borrowsAccounts?: boolean;
  /** Matches the names that people and modules give to an account, a role or a policy that is meant for it. */
  readonly nickname: RegExp;
}

/** Gives the bodies of the Kubernetes objects of a kind that are declared beside an install. */
export type DeclaredObjects = (kind: string) => readonly Value[];

/** Source: the project's installation guide, which asks for an IAM policy under these conditions. */
export interface CredentialNeed {
  /** What happens without credentials, as a clause that follows "so". */
  readonly consequence: string;
  /** A policy that is enough for it, among those that nodes commonly have. */
  readonly nodePolicy?: string;
  /** Whether it needs credentials with these values. Undefined when it always does. */
  readonly when?: (values: Value, declared: DeclaredObjects) => boolean;
  /** A Secret from which it reads static keys, if that exists. */
  readonly keySecret?: string;
  /** The pods that call AWS run on every node, even if we know of no workload of the add-on. */
  readonly runsOnEveryNode?: boolean;
}

export interface ObjectReference {
  /** Of the object that holds the reference. */
  readonly group: string;
  readonly kind: string;
  /** It leads to a name, or to a map with `name` and perhaps `kind`. */
  readonly path: KeyPath;
  /** The kinds that it can name. The first is the default. */
  readonly targets: readonly [string, ...string[]];
  /** The targets' API group, if it is not one of the add-on's own. A reference must then give it. */
  readonly targetGroup?: string;
  /** The targets that may exist without being declared, as `Kind/name`. */
  readonly builtIn?: readonly string[];
  /** What happens when the target is missing, as a clause that follows "so". */
  readonly consequence: string;
}

/** How a chart such as kube-prometheus-stack selects the objects that it reads. Source: the chart's templates. */
export interface ReleaseSelectors {
  readonly group: string;
  readonly label: string;
  /** The section of the values that holds the selectors, such as `prometheus.prometheusSpec`. */
  readonly section: KeyPath;
  /** The selector's key in that section for each kind of object, such as `ruleSelector` for `PrometheusRule`. */
  readonly keys: Readonly<Record<string, string>>;
  /** A selector's key plus this suffix names the switch that makes an empty selector match only the release's label. */
  readonly switchSuffix: string;
  /** The switches that decide which readers the release has, with their defaults. */
  readonly switches: readonly (readonly [path: KeyPath, byDefault: boolean])[];
  /** What else may read the same objects, with selectors of its own. */
  readonly otherReaders: { readonly charts: RegExp; readonly kinds: readonly string[] };
}

export interface IngressTargets {
  /** The annotation, on an Ingress or its Service, that chooses the type of target, and its two values. */
  readonly annotation: string;
  readonly nodeType: string;
  readonly podType: string;
  /** The value that replaces `nodeType` as the default. */
  readonly defaultTypeKey: string;
  /** The value that names the class which it serves, and its default. */
  readonly classKey: string;
  readonly defaultClass: string;
  /** The kind of a class's parameters, which can choose the type too. */
  readonly parametersKind: string;
}

/** Source: the chart's values. */
export interface ClusterNameSetting {
  /** Where versions of the chart take it, newest first. */
  readonly paths: readonly KeyPath[];
  /** What happens with another name, as a clause that follows "so". */
  readonly consequence: string;
  /** It cannot work at all with another name. Otherwise it can, if things are tagged with that name. */
  readonly isFatal?: boolean;
}

/** Source: the chart's values. */
export interface RegionSetting {
  readonly path: KeyPath;
  /** What happens with another region, as a clause that follows "so". */
  readonly consequence: string;
}

/** Source: `autoDiscovery` in the chart's values. */
export interface GroupDiscovery {
  /** A group needs two keys: this followed by `enabled`, and by the cluster's name. */
  readonly prefix: string;
  /** The values that choose groups in another way. */
  readonly unless: readonly KeyPath[];
}

export interface LoadBalancerFacts {
  /** The first app version that falls back on route tables when no subnet is tagged. */
  readonly needsSubnetTagsBefore: string;
  /** What the annotations `scheme`, `subnets` and `type` start with. */
  readonly ingressPrefix: string;
  readonly servicePrefix: string;
  /** The values of a Service's `type` annotation that hand it to this controller. */
  readonly serviceTypes: readonly string[];
  /** The value that gives its Ingress class parameters. */
  readonly parametersPath: KeyPath;
  /** The value by which it can tell apart security groups that all have the cluster's tag. */
  readonly securityGroupFilterKey: string;
}

/** The fields are those of `spec`. Source: the chart's CRDs. */
export interface NodeClassKind {
  readonly group: string;
  readonly kind: string;
  /** The fields that name the nodes' role or instance profile. */
  readonly roles: readonly string[];
  /** The selectors: each a list of terms with `tags`, or one map of tags. */
  readonly subnets: string;
  readonly securityGroups: string;
}

export interface NewPermission {
  /** The first app version that needs it. */
  readonly since: string;
  readonly group: string;
  /** The plural resource name, and the same as it is written in a sentence. */
  readonly resource: string;
  readonly label: string;
  /** The part of the add-on that reads the resource, as the subject of a sentence. */
  readonly reader: string;
  /** A core resource that the same part has always read. The role that allows it is the one to extend. */
  readonly beside: string;
  /** What happens without it, as a clause that follows "so". */
  readonly consequence: string;
  /** Whether these values certainly need the permission. Undefined when it is always needed. */
  readonly when?: (values: Value) => boolean;
  /** The first chart version whose ClusterRole grants it, and the value that adds rules to that role. */
  readonly chart: { readonly grantedSince: string; readonly extraRules: KeyPath };
}

export interface NodeClasses {
  readonly group: string;
  readonly kinds: readonly string[];
  /** The value that names a family whose published images it looks up. Undefined when it selects its own images. */
  readonly findImageFamily: (body: Value) => Value | undefined;
  /** One for each of its ways to select images. Empty when it takes the latest of a family. */
  readonly listPinnedImages: (body: Value) => PinnedImage[];
}

export interface PinnedImage {
  /** `alias`: a release of a family, for the cluster's minor. `published`: a name or parameter that may be one of EKS's. */
  readonly kind: 'alias' | 'published' | 'other';
  readonly value: Value;
}

/** Source: the cluster-wide objects in the chart's templates. */
export interface Singleton {
  /** A sentence on what happens when there are two. */
  readonly outcome: string;
  /** The second install fails. Otherwise both may install, and then work against each other. */
  readonly collides: boolean;
  /** Values that people set in order to run a second one, or a part of one. */
  readonly unless?: readonly KeyPath[];
}

export interface RiskyKey {
  /** Matches the end of a dotted path, which is in lower case and has no `-`, `_` or list indexes. */
  readonly key: RegExp;
  /** Completes the sentence "Switching it on ...". */
  readonly outcome: string;
  /** The values that are safe to switch on. */
  readonly safeValues?: readonly string[];
}

export interface Flags {
  /** The chart's key that passes arguments to its program. */
  readonly key: string;
  /** The flags, without their leading dashes. */
  readonly names: readonly string[];
  /** The prefix of the environment variables that stand for flags. */
  readonly variablePrefix?: string;
}

export interface Program {
  /** The last segment of its image's repository. */
  readonly image: string;
  /** `kubernetes` is pflag with the flags of Kubernetes' libraries, which we cannot list in full, and with `_` for `-`. */
  readonly parser: 'pflag' | 'kingpin' | 'kubernetes';
  /** Matches the flags that libraries add, and that its own source therefore does not show. */
  readonly libraryFlags?: RegExp;
  /** The chart's map whose keys become flags. */
  readonly flagMap?: KeyPath;
  /** The chart's map whose keys become the names in `--feature-gates`. */
  readonly featureGateMap?: KeyPath;
}

/** Sources: `images` in the annotations of Chart.yaml, and the version of `common` in Chart.lock. */
export interface VendorImage {
  /** On Docker Hub. */
  readonly repository: string;
  /** The first chart version that accepts an image from `bitnamilegacy`: the first with `common` 2.31.4. */
  readonly acceptsArchiveSince: string;
}

/** Something that a chart cannot do without. */
export interface RequiredValue {
  /** Setting any one of these paths will do. */
  readonly paths: readonly KeyPath[];
  readonly outcome: 'refuses' | 'runs-nothing' | 'crashes';
  /** A sentence on what setting it starts, if there is more to say than that the chart installs. */
  readonly effect?: string;
}

export interface ApiService {
  /** The API, as the subject of a sentence. */
  readonly label: string;
  /** What fails when the control plane cannot reach the pods, as a clause that follows "so". */
  readonly consequence: string;
  /** The value that sets the pods' port. */
  readonly portKey: string;
  /** The port on which the managed add-on listens by default. It is free on Fargate. */
  readonly managedPort: number;
  /** Matches the versions of the managed add-on whose port is not known. */
  readonly managedPortUnknownIn?: RegExp;
}

/** Source: the chart's templates and values. Ranges of chart versions are written as for Helm. */
export interface CrdOptions {
  /** The id of the chart whose CRDs this one ships, version for version. */
  readonly sameAs?: string;
  /** The CRDs are installed if any of these values is true. The first that a version has is the one to recommend. */
  readonly switches?: readonly { readonly path: readonly string[]; readonly versions?: string }[];
  /** The versions whose CRDs come only from `crds/`, which Helm can be told to skip. */
  readonly skippableIn?: string;
  /** A value that makes the CRDs serve an API version which they no longer serve by default. */
  readonly legacySwitch?: { readonly path: readonly string[]; readonly apiVersion: string };
  /** API versions between which an object keeps its meaning, if the newer schema accepts it. */
  readonly compatibleVersions?: readonly (readonly [from: string, to: string])[];
  /** Fields of its objects that no fix may switch on. `field` matches the kind and the path: `NodePool.spec.template`. */
  readonly riskyFields?: readonly { readonly field: RegExp; readonly outcome: string }[];
  /** What a person needs to know to convert objects from these API versions, in whole sentences. */
  readonly migration?: { readonly from: readonly string[]; readonly advice: string };
}

/** What a CSI driver asks of a storage class's `parameters`. */
export interface ClassParameters {
  /** Present when it refuses every other key. */
  readonly accepted?: RegExp;
  /** It needs one key of each list in order to provision a volume. */
  readonly required?: readonly (readonly [string, ...string[]])[];
  /** The list in the chart's values from which it makes classes. */
  readonly classesAt?: readonly string[];
}
