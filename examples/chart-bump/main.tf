# Sound as it is. With the version raised to v0.33.0, the chart stops reading the queue's name.
resource "helm_release" "karpenter" {
  name       = "karpenter"
  namespace  = "kube-system"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = "v0.32.1"

  values = [yamlencode({
    settings = { clusterName = "shop", aws = { interruptionQueueName = "spot" } }
  })]
}
