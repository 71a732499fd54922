# Validates and plans, yet the apply fails, and once it succeeds the controller is not pinned.
terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}

resource "helm_release" "load_balancer_controller" {
  name       = "aws-load-balancer-controller"
  namespace  = "kube-system"
  repository = "https://aws.github.io/eks-charts"
  chart      = "aws-load-balancer-controller"
  version    = "v2.7.2"

  set {
    name  = "clusterName"
    value = "storefront"
  }

  set {
    name  = "controller.nodeSelector.pool"
    value = "system"
  }
}
