#!/bin/sh
# Commands for Test, as of 25 Dec 2026. Run each on its date.
# A line that would start a bill or change anything is commented out. Remove its "# " to turn it on.

# --- 9 Oct, 00:00 UTC (overdue): Confirm that AWS future reservation of 1 Feb was approved
# AWS Future reservation: 1 × g6e.48xlarge in us-east-1, 1 Feb to 15 Feb. A request can still be declined, and holds nothing until it is approved. Amount: $10,124.08.
# Shows its state.
aws ec2 describe-capacity-reservations --region us-east-1 --capacity-reservation-ids cr-2 --output json

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: 3 instances of ml.p5.48xlarge training plan in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-east-2 --service-code sagemaker --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE first.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code sagemaker --quota-code "${QUOTA_CODE:?}" --desired-value 3

# --- 25 Dec, 09:00 UTC: Check or request AWS quota: 384 vCPUs of P5 Capacity Blocks in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. Your account and your organization each have this quota, and both start at 0. It must be granted by 10 Feb, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-DA6814F2
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-DA6814F2 --desired-value 384
# Shows your organization's quota, which applies as well.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-8131B2C6
# CHANGES YOUR ACCOUNT. Asks for as much for the organization. Add what its other accounts hold at the same time.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-8131B2C6 --desired-value 384

# --- 25 Dec, 09:00 UTC: Booking is open for AWS block for eks-block
# AWS Capacity Block: 2 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $4,584.67.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-2 --instance-type p5.48xlarge --instance-count 2 --capacity-duration-hours 48 --start-date-range 2027-02-10T11:30:00Z --end-date-range 2027-02-14T11:30:00Z --output json

# --- 25 Dec, 09:00 UTC: Booking is open for GCP calendar reservation of 10 Feb
# GCP Calendar mode: 6 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $11,980.80.
# Asks where and when there is room, up to two days later than planned.
gcloud compute advice calendar-mode --region=us-central1 --machine-type=a3-highgpu-8g --vm-count=6 --start-time-range=from=2027-02-10T00:00:00Z,to=2027-02-12T00:00:00Z --duration-range=min=172800s,max=172800s --format=json

# --- 25 Dec, 09:00 UTC: Booking is open for Training plan for plan-endpoint
# SageMaker training plan: 1 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $2,636.19.
# Lists the plans on offer for endpoints, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources endpoint --output json
# If the work runs on HyperPod, choose among these instead.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources hyperpod-cluster --output json

# --- 25 Dec, 09:00 UTC: Booking is open for Training plan of 10 Feb
# SageMaker training plan: 2 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. Nothing is held until it is bought, so ask as early as you can. Where the provider lists offers, import them to put the real times and fee in the plan. Amount: $5,272.37.
# Lists the plans on offer for a HyperPod cluster, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 2 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources hyperpod-cluster --output json

# --- 25 Dec, 12:00 UTC: Confirm that payment cleared for AWS block for eks-ultra
# AWS Capacity Block: 1 × u-p6e-gb200x72 in us-east-1-dfw-2a, 10 Feb to 12 Feb. AWS releases it if it is unpaid after 12 hours. Its state should be scheduled. Amount: $36,571.39.
# Lists your blocks and their states.
aws ec2 describe-capacity-blocks --region us-east-1 --output json

# --- 1 Jan, 00:00 UTC: Set a budget alert at AWS
# The plan expenses $67,473.04 there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Emails you at 80% of the plan's figure, with prepaid fees spread over their use. Set ACCOUNT_ID and EMAIL first.
# aws budgets create-budget --account-id "${ACCOUNT_ID:?}" --budget BudgetName=gpuplan-test,BudgetType=COST,TimeUnit=CUSTOM,'CostTypes={UseAmortized=true},TimePeriod={Start='2027-01-01T00:00:00Z,End=2027-04-01T00:00:00Z'},BudgetLimit={Unit=USD,Amount='67474'}' --notifications-with-subscribers 'Notification={NotificationType=ACTUAL,ComparisonOperator=GREATER_THAN,Threshold=80},Subscribers=[{SubscriptionType=EMAIL,Address='"${EMAIL:?}"'}]'

# --- 1 Jan, 00:00 UTC: Set a budget alert at Azure
# The plan expenses $612.37 there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Makes the budget. Add whom to alert in the portal, since this command cannot.
# az consumption budget create --budget-name gpuplan-test --category cost --amount 613 --time-grain quarterly --start-date 2027-01-01 --end-date 2027-04-01

# --- 1 Jan, 00:00 UTC: Set a budget alert at GCP
# The plan expenses $55,026.26 there in the period. An alert stops nothing, and it watches the whole account unless you filter it.
# CHANGES YOUR ACCOUNT. Emails the billing administrators at 80% of the plan's figure, and at all of it. Set BILLING_ACCOUNT first.
# gcloud billing budgets create --billing-account="${BILLING_ACCOUNT:?}" --display-name=gpuplan-test --budget-amount=55027USD --start-date=2027-01-01 --end-date=2027-03-31 --threshold-rule=percent=0.8 --threshold-rule=percent=1.0

# --- 18 Jan, 00:00 UTC: Decide on AWS future reservation of 1 Feb before cancelling costs more
# 1 × g6e.48xlarge in us-east-1, 1 Feb to 15 Feb. Its minimum term runs until 15 Feb, 00:00 UTC. The published minimum for cancelling then is 25% of 1 node × 336 h × $30.13118, or $2,531.02. The rest of the term counts as owed until you enter a quote as its Charge to cancel. Amount: $10,124.08.
# CHANGES YOUR ACCOUNT. Asks what cancelling would cost, and binds you to nothing. The charge is the quote's instances × its hours × the reservation's rate.
# aws ec2 create-capacity-reservation-cancellation-quote --region us-east-1 --capacity-reservation-id cr-2
# GIVES UP CAPACITY. Cancels the reservation and accepts the quoted charge. Stop its instances first. Set QUOTE_ID first.
# aws ec2 cancel-capacity-reservation --region us-east-1 --capacity-reservation-id cr-2 --quote-id "${QUOTE_ID:?}" --apply-cancellation-charges commitment-wind-down

# --- 3 Feb, 00:00 UTC: Check or request AWS quota: 576 vCPUs of On-Demand P in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-417A185B
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-417A185B --desired-value 576

# --- 3 Feb, 00:00 UTC: Check or request Azure quota: 24 vCPUs of NC_A100_v4 family in eastus
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the quotas, with their names.
az vm list-usage --location eastus --query '[].[name.value,limit]' --output tsv
# CHANGES YOUR ACCOUNT. Asks for this many vCPUs in all. Set QUOTA_NAME and SUBSCRIPTION_ID first.
# az quota update --resource-name "${QUOTA_NAME:?}" --scope /subscriptions/"${SUBSCRIPTION_ID:?}"/providers/Microsoft.Compute/locations/eastus --limit-object value=24

# --- 3 Feb, 00:00 UTC: Check or request GCP quota: 24 GPUs of H100 in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=compute.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=compute.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=24 --email="${EMAIL:?}"

# --- 3 Feb, 12:00 UTC: Check or request AWS quota: 192 vCPUs of Spot P5 in us-east-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Shows the quota as it stands.
aws service-quotas get-service-quota --region us-east-2 --service-code ec2 --quota-code L-C4BD4855
# CHANGES YOUR ACCOUNT. Asks for this much in all.
# aws service-quotas request-service-quota-increase --region us-east-2 --service-code ec2 --quota-code L-C4BD4855 --desired-value 192

# --- 3 Feb, 12:00 UTC: Check or request AWS quota: 192 vCPUs of Spot P5 in us-west-2
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. AWS does not say that this quota, L-C4BD4855, covers p5en, so first look for a separate one in the list. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the quotas, with their codes.
aws service-quotas list-service-quotas --region us-west-2 --service-code ec2 --query 'Quotas[].[QuotaCode,Value,QuotaName]' --output text
# CHANGES YOUR ACCOUNT. Asks for this much in all. Set QUOTA_CODE first.
# aws service-quotas request-service-quota-increase --region us-west-2 --service-code ec2 --quota-code "${QUOTA_CODE:?}" --desired-value 192

# --- 3 Feb, 12:00 UTC: Check or request Azure quota: 96 vCPUs of Spot in eastus
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the quotas, with their names.
az vm list-usage --location eastus --query '[].[name.value,limit]' --output tsv
# CHANGES YOUR ACCOUNT. Asks for this many vCPUs in all. Set QUOTA_NAME and SUBSCRIPTION_ID first.
# az quota update --resource-name "${QUOTA_NAME:?}" --scope /subscriptions/"${SUBSCRIPTION_ID:?}"/providers/Microsoft.Compute/locations/eastus --limit-object value=96

# --- 3 Feb, 12:00 UTC: Check or request GCP quota: 8 GPUs of H100 for Vertex AI training in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=aiplatform.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=aiplatform.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=8 --email="${EMAIL:?}"

# --- 3 Feb, 12:00 UTC: Check or request GCP quota: 24 GPUs of preemptible H100 in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=compute.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=compute.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=24 --email="${EMAIL:?}"

# --- 3 Feb, 12:00 UTC: Check or request GCP quota: 40 GPUs of preemptible H100 for Vertex AI training in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=aiplatform.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=aiplatform.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=40 --email="${EMAIL:?}"

# --- 3 Feb, 12:00 UTC: Check or request GCP quota: 8 GPUs of preemptible H200 in us-central1
# That is the most that the plan uses at once, not counting fallbacks or work outside the plan. The plan does not know your quota; enter it under Prices. It must be granted by 10 Feb, and a week is assumed for the answer.
# Lists the accelerator quotas, with their ids. Set PROJECT first.
gcloud quotas info list --service=compute.googleapis.com --project="${PROJECT:?}" --filter='quotaId~'\''(?i)GPU|TPU'\'''
# CHANGES YOUR ACCOUNT. Asks for this many in all. A quota for each GPU family also needs gpu_family among the dimensions. Set PROJECT, QUOTA_ID and EMAIL first.
# gcloud quotas preferences create --service=compute.googleapis.com --project="${PROJECT:?}" --quota-id="${QUOTA_ID:?}" --dimensions=region=us-central1 --preferred-value=8 --email="${EMAIL:?}"

# --- 6 Feb, 09:00 UTC: Last moment to book GCP calendar reservation of 10 Feb
# GCP Calendar mode: 6 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. The plan has it at $11,980.80, an estimate. Billed as it passes. Free to cancel until 30 days before the start, or within 24 hours of approval if the start is 4 days away. Amount: $11,980.80.
# Asks where and when there is room, up to two days later than planned.
gcloud compute advice calendar-mode --region=us-central1 --machine-type=a3-highgpu-8g --vm-count=6 --start-time-range=from=2027-02-10T00:00:00Z,to=2027-02-12T00:00:00Z --duration-range=min=172800s,max=172800s --format=json
# STARTS A BILL. Submits the request. Billed as it passes. Free to cancel until 30 days before the start, or within 24 hours of approval if the start is 4 days away. Set ZONE first.
# gcloud compute future-reservations create gpuplan-calendar --zone="${ZONE:?}" --machine-type=a3-highgpu-8g --total-count=6 --start-time=2027-02-10T00:00:00Z --end-time=2027-02-12T00:00:00Z --reservation-mode=CALENDAR --deployment-type=DENSE --planning-status=SUBMITTED --require-specific-reservation --auto-delete-auto-created-reservations --reservation-name=gpuplan-calendar --share-setting=local

# --- 10 Feb, 00:00 UTC: Create Azure capacity reservation for aks-held
# Azure Capacity reservation: 1 × Standard_NC24ads_A100_v4 in eastus, 10 Feb to 12 Feb. The plan has it at $176.30, an estimate. Billed from creation, used or not. Can be released at any time. Amount: $176.30.
# Shows the zones in which this size can be reserved. Azure lists no offers.
az vm list-skus --location eastus --size Standard_NC24ads_A100_v4 --all
# CHANGES YOUR ACCOUNT. Makes an empty group for it. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation group create -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}" -l eastus --zones "${ZONE:?}"
# STARTS A BILL. Creates the reservation, which is billed from this moment. Set RESOURCE_GROUP and ZONE first.
# az capacity reservation create -c gpuplan-azure-held -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}" -l eastus --sku Standard_NC24ads_A100_v4 --capacity 1 --zone "${ZONE:?}" --tags cost-center=none gpuplan-item=azure-held

# --- 10 Feb, 00:00 UTC: Create GCP reservation of 10 Feb
# GCP Reservation: 3 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. The plan has it at $12,742.56, an estimate. Billed from creation, used or not. Can be released at any time. Amount: $12,742.56.
# STARTS A BILL. Creates the reservation, which is billed from this moment.
# gcloud compute reservations create gpuplan-gcp-held --zone=us-central1-a --machine-type=a3-highgpu-8g --vm-count=3 --require-specific-reservation --reservation-sharing-policy=ALLOW_ALL

# --- 10 Feb, 00:00 UTC: Create AWS capacity reservation of 10 Feb
# AWS Capacity reservation: 1 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan has it at $2,641.92, an estimate. Billed from creation, used or not. Can be released at any time. Amount: $2,641.92.
# STARTS A BILL. Lends instances of another reservation, which is its owner's to do. Set SOURCE_RESERVATION_ID first.
# aws ec2 create-interruptible-capacity-reservation-allocation --region us-east-2 --capacity-reservation-id "${SOURCE_RESERVATION_ID:?}" --instance-count 1

# --- 10 Feb, 11:00 UTC: Last moment to book AWS block for eks-block
# AWS Capacity Block: 2 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan has it at $4,584.67, an estimate. Paid up front. Cannot be cancelled or moved. Payment can take 12 hours, and must clear before the start. Amount: $4,584.67.
# Lists the blocks on offer, up to two days later than planned.
aws ec2 describe-capacity-block-offerings --region us-east-2 --instance-type p5.48xlarge --instance-count 2 --capacity-duration-hours 48 --start-date-range 2027-02-10T11:30:00Z --end-date-range 2027-02-14T11:30:00Z --output json
# STARTS A BILL. Buys the block, which cannot be cancelled. Running it twice buys two. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block --region us-east-2 --capacity-block-offering-id "${OFFERING_ID:?}" --instance-platform Linux/UNIX --tag-specifications '[{"ResourceType":"capacity-reservation","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"block"}]}]'

# --- 10 Feb, 11:00 UTC: Last moment to book Training plan for plan-endpoint
# SageMaker training plan: 1 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan has it at $2,636.19, an estimate. Paid up front. Cannot be cancelled, resized or shared. Payment can take 12 hours, and must clear before the start. Amount: $2,636.19.
# Lists the plans on offer for endpoints, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources endpoint --output json
# If the work runs on HyperPod, choose among these instead.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 1 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources hyperpod-cluster --output json
# STARTS A BILL. Buys the plan, which cannot be cancelled. It has no dry run. Set OFFERING_ID first.
# aws sagemaker create-training-plan --region us-east-2 --training-plan-name gpuplan-serving-plan --training-plan-offering-id "${OFFERING_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"serving-plan"}]'

# --- 10 Feb, 11:00 UTC: Last moment to book Training plan of 10 Feb
# SageMaker training plan: 2 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan has it at $5,272.37, an estimate. Paid up front. Cannot be cancelled, resized or shared. Payment can take 12 hours, and must clear before the start. Amount: $5,272.37.
# Lists the plans on offer for a HyperPod cluster, up to two days later than planned. A plan can be used for nothing else.
aws sagemaker search-training-plan-offerings --region us-east-2 --instance-type ml.p5.48xlarge --instance-count 2 --duration-hours 48 --start-time-after 2027-02-10T11:30:00Z --end-time-before 2027-02-14T11:30:00Z --target-resources hyperpod-cluster --output json
# STARTS A BILL. Buys the plan, which cannot be cancelled. It has no dry run. Set OFFERING_ID first.
# aws sagemaker create-training-plan --region us-east-2 --training-plan-name gpuplan-shared-plan --training-plan-offering-id "${OFFERING_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"shared-plan"}]'

# --- 10 Feb, 12:00 UTC: Launch aks-held into its Azure capacity reservation
# 1 × Standard_NC24ads_A100_v4 in eastus, 10 Feb to 11 Feb. The launch must name Azure capacity reservation for aks-held. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Adds the reserved nodes to your AKS cluster, whose user-assigned identity must be a Contributor on the reservation's resource group. Set CLUSTER, CLUSTER_RESOURCE_GROUP, ZONE, SUBSCRIPTION_ID and RESOURCE_GROUP first.
# az aks nodepool add -n gpu69770c17 --cluster-name "${CLUSTER:?}" -g "${CLUSTER_RESOURCE_GROUP:?}" --node-vm-size Standard_NC24ads_A100_v4 --node-count 1 --zones "${ZONE:?}" --crg-id /subscriptions/"${SUBSCRIPTION_ID:?}"/resourceGroups/"${RESOURCE_GROUP:?}"/providers/Microsoft.Compute/capacityReservationGroups/gpuplan-azure-held --tags cost-center=none gpuplan-item=azure-held

# --- 10 Feb, 12:00 UTC: Start aks-spot on Azure Spot
# 1 × Standard_ND96isr_H100_v5 in eastus, 10 Feb to 11 Feb. Nothing is held for it. Amount: $436.07.
# STARTS A BILL. Adds the nodes to your AKS cluster. They are billed until you delete the node pool. Set CLUSTER and CLUSTER_RESOURCE_GROUP first.
# az aks nodepool add -n gpu8f4986e0 --cluster-name "${CLUSTER:?}" -g "${CLUSTER_RESOURCE_GROUP:?}" --node-vm-size Standard_ND96isr_H100_v5 --node-count 1 --priority Spot --eviction-policy Delete --spot-max-price -1 --tags cost-center=none gpuplan-item=aks-spot

# --- 10 Feb, 12:00 UTC: Launch batch-calendar into its GCP calendar reservation
# 2 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. The launch must name GCP calendar reservation of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Submits the Cloud Batch job, with one task on each node. Set IMAGE and ZONE first.
# config='{"taskGroups":[{"taskSpec":{"runnables":[{"container":{"imageUri":"'"${IMAGE:?}"'"}}]},"taskCount":2,"parallelism":2,"taskCountPerNode":1}],"allocationPolicy":{"instances":[{"installGpuDrivers":true,"policy":{"machineType":"a3-highgpu-8g","provisioningModel":"RESERVATION_BOUND","bootDisk":{"type":"pd-ssd"},"reservation":"gpuplan-calendar"}}],"location":{"allowedLocations":["zones/'"${ZONE:?}"'"]},"labels":{"cost-center":"none","gpuplan-item":"calendar"}},"labels":{"cost-center":"none","gpuplan-item":"calendar","goog-batch-skip-quota-check":"true"},"logsPolicy":{"destination":"CLOUD_LOGGING"}}' && printf '%s' "$config" | gcloud batch jobs submit gpuplan-batch-calendar --location=us-central1 --config=-

# --- 10 Feb, 12:00 UTC: Start batch-flex on GCP Flex-start
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Starts when GPUs come free. Google publishes no waiting times. It needs the Flex-start setting on the Cloud Batch job. Amount: $919.68.
# STARTS A BILL. Submits the Cloud Batch job, with one task on each node. Set IMAGE first.
# config='{"taskGroups":[{"taskSpec":{"runnables":[{"container":{"imageUri":"'"${IMAGE:?}"'"}}],"maxRunDuration":"86400s"},"taskCount":1,"parallelism":1,"taskCountPerNode":1}],"allocationPolicy":{"instances":[{"installGpuDrivers":true,"policy":{"machineType":"a3-highgpu-8g","provisioningModel":"FLEX_START","bootDisk":{"type":"pd-ssd"},"reservation":"NO_RESERVATION"}}],"labels":{"cost-center":"none","gpuplan-item":"batch-flex"}},"labels":{"cost-center":"none","gpuplan-item":"batch-flex"},"logsPolicy":{"destination":"CLOUD_LOGGING"}}' && printf '%s' "$config" | gcloud batch jobs submit gpuplan-batch-flex --location=us-central1 --config=-

# --- 10 Feb, 12:00 UTC: Launch batch-held into its GCP reservation
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. The launch must name GCP reservation of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Submits the Cloud Batch job, with one task on each node. Set IMAGE first.
# config='{"taskGroups":[{"taskSpec":{"runnables":[{"container":{"imageUri":"'"${IMAGE:?}"'"}}]},"taskCount":1,"parallelism":1,"taskCountPerNode":1}],"allocationPolicy":{"instances":[{"installGpuDrivers":true,"policy":{"machineType":"a3-highgpu-8g","provisioningModel":"STANDARD","bootDisk":{"type":"pd-ssd"},"reservation":"gpuplan-gcp-held"}}],"location":{"allowedLocations":["zones/us-central1-a"]},"labels":{"cost-center":"none","gpuplan-item":"gcp-held"}},"labels":{"cost-center":"none","gpuplan-item":"gcp-held","goog-batch-skip-quota-check":"true"},"logsPolicy":{"destination":"CLOUD_LOGGING"}}' && printf '%s' "$config" | gcloud batch jobs submit gpuplan-batch-held --location=us-central1 --config=-

# --- 10 Feb, 12:00 UTC: Launch eks-block into its AWS block
# 2 × p5.48xlarge in us-east-2, 10 Feb to 11 Feb. The launch must name AWS block for eks-block. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Describes the nodes. Set RESERVATION_ID first.
# aws ec2 create-launch-template --region us-east-2 --launch-template-name gpuplan-eks-block --launch-template-data '{"InstanceType":"p5.48xlarge","InstanceMarketOptions":{"MarketType":"capacity-block"},"CapacityReservationSpecification":{"CapacityReservationTarget":{"CapacityReservationId":"'"${RESERVATION_ID:?}"'"}},"TagSpecifications":[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"block"}]}]}'
# STARTS A BILL. Adds the reserved nodes to your EKS cluster. The subnet must be in the reservation's zone. Set CLUSTER, NODE_ROLE_ARN and SUBNET_ID first.
# aws eks create-nodegroup --region us-east-2 --cluster-name "${CLUSTER:?}" --nodegroup-name gpuplan-eks-block --node-role "${NODE_ROLE_ARN:?}" --subnets "${SUBNET_ID:?}" --launch-template name=gpuplan-eks-block --ami-type AL2023_x86_64_NVIDIA --capacity-type CAPACITY_BLOCK --scaling-config minSize=0,maxSize=2,desiredSize=2 --tags '{"cost-center":"none","gpuplan-item":"block"}'

# --- 10 Feb, 12:00 UTC: Start eks-h200 on AWS Spot
# 1 × p5en.48xlarge in us-west-2, 10 Feb to 11 Feb. Nothing is held for it. Amount: $1,100.99.
# CHANGES YOUR ACCOUNT. Describes the nodes.
# aws ec2 create-launch-template --region us-west-2 --launch-template-name gpuplan-eks-h200 --launch-template-data '{"InstanceType":"p5en.48xlarge","TagSpecifications":[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"eks-h200"}]}]}'
# STARTS A BILL. Adds the nodes to your EKS cluster. They are billed until you delete the node group. Set CLUSTER, NODE_ROLE_ARN and SUBNET_ID first.
# aws eks create-nodegroup --region us-west-2 --cluster-name "${CLUSTER:?}" --nodegroup-name gpuplan-eks-h200 --node-role "${NODE_ROLE_ARN:?}" --subnets "${SUBNET_ID:?}" --launch-template name=gpuplan-eks-h200 --ami-type AL2023_x86_64_NVIDIA --capacity-type SPOT --scaling-config minSize=0,maxSize=1,desiredSize=1 --tags '{"cost-center":"none","gpuplan-item":"eks-h200"}'

# --- 10 Feb, 12:00 UTC: Start eks-on-demand on AWS On demand
# 1 × p5.48xlarge in us-east-2, 10 Feb to 11 Feb. Nothing is held for it. Amount: $1,320.96.
# CHANGES YOUR ACCOUNT. Describes the nodes.
# aws ec2 create-launch-template --region us-east-2 --launch-template-name gpuplan-eks-on-demand --launch-template-data '{"InstanceType":"p5.48xlarge","TagSpecifications":[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"eks-on-demand"}]}]}'
# STARTS A BILL. Adds the nodes to your EKS cluster. They are billed until you delete the node group. Set CLUSTER, NODE_ROLE_ARN and SUBNET_ID first.
# aws eks create-nodegroup --region us-east-2 --cluster-name "${CLUSTER:?}" --nodegroup-name gpuplan-eks-on-demand --node-role "${NODE_ROLE_ARN:?}" --subnets "${SUBNET_ID:?}" --launch-template name=gpuplan-eks-on-demand --ami-type AL2023_x86_64_NVIDIA --capacity-type ON_DEMAND --scaling-config minSize=0,maxSize=1,desiredSize=1 --tags '{"cost-center":"none","gpuplan-item":"eks-on-demand"}'

# --- 10 Feb, 12:00 UTC: Start eks-spot on AWS Spot
# 1 × p5.48xlarge in us-east-2, 10 Feb to 11 Feb. Nothing is held for it. Amount: $578.55.
# CHANGES YOUR ACCOUNT. Describes the nodes.
# aws ec2 create-launch-template --region us-east-2 --launch-template-name gpuplan-eks-spot --launch-template-data '{"InstanceType":"p5.48xlarge","TagSpecifications":[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"eks-spot"}]}]}'
# STARTS A BILL. Adds the nodes to your EKS cluster. They are billed until you delete the node group. Set CLUSTER, NODE_ROLE_ARN and SUBNET_ID first.
# aws eks create-nodegroup --region us-east-2 --cluster-name "${CLUSTER:?}" --nodegroup-name gpuplan-eks-spot --node-role "${NODE_ROLE_ARN:?}" --subnets "${SUBNET_ID:?}" --launch-template name=gpuplan-eks-spot --ami-type AL2023_x86_64_NVIDIA --capacity-type SPOT --scaling-config minSize=0,maxSize=1,desiredSize=1 --tags '{"cost-center":"none","gpuplan-item":"eks-spot"}'

# --- 10 Feb, 12:00 UTC: Launch eks-ultra into its AWS block
# 1 × u-p6e-gb200x72 in us-east-1-dfw-2a, 10 Feb to 11 Feb. The launch must name AWS block for eks-ultra. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Describes the nodes.
# aws ec2 create-launch-template --region us-east-1 --launch-template-name gpuplan-eks-ultra --launch-template-data '{"InstanceType":"p6e-gb200.36xlarge","InstanceMarketOptions":{"MarketType":"capacity-block"},"CapacityReservationSpecification":{"CapacityReservationTarget":{"CapacityReservationId":"cr-3"}},"TagSpecifications":[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"ultra"}]}]}'
# STARTS A BILL. Adds the reserved nodes to your EKS cluster. The subnet must be in the reservation's zone. Set CLUSTER, NODE_ROLE_ARN and SUBNET_ID first.
# aws eks create-nodegroup --region us-east-1 --cluster-name "${CLUSTER:?}" --nodegroup-name gpuplan-eks-ultra --node-role "${NODE_ROLE_ARN:?}" --subnets "${SUBNET_ID:?}" --launch-template name=gpuplan-eks-ultra --ami-type AL2023_ARM_64_NVIDIA --capacity-type CAPACITY_BLOCK --scaling-config minSize=0,maxSize=18,desiredSize=18 --tags '{"cost-center":"none","gpuplan-item":"ultra"}'

# --- 10 Feb, 12:00 UTC: Launch gke-calendar into its GCP calendar reservation
# 2 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. The launch must name GCP calendar reservation of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Adds the reserved nodes to your GKE cluster. Disks are billed on top. Set CLUSTER, CLUSTER_LOCATION and ZONE first.
# gcloud container node-pools create gpuplan-90e3785e --cluster="${CLUSTER:?}" --location="${CLUSTER_LOCATION:?}" --node-locations="${ZONE:?}" --machine-type=a3-highgpu-8g --accelerator=type=nvidia-h100-80gb,count=8 --disk-type=pd-ssd --labels=cost-center=none,gpuplan-item=calendar --num-nodes=2 --reservation-affinity=specific --reservation=gpuplan-calendar

# --- 10 Feb, 12:00 UTC: Start gke-flex on GCP Flex-start
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Starts when GPUs come free. Google publishes no waiting times. It needs queued provisioning with Kueue on GKE, so that all nodes start together. Amount: $919.68.
# CHANGES YOUR ACCOUNT. Makes an empty Flex-start node pool. The job in the Kueue export fills it. Set CLUSTER, CLUSTER_LOCATION and ZONE first.
# gcloud container node-pools create gpuplan-9fdbc887 --cluster="${CLUSTER:?}" --location="${CLUSTER_LOCATION:?}" --node-locations="${ZONE:?}" --machine-type=a3-highgpu-8g --accelerator=type=nvidia-h100-80gb,count=8 --disk-type=pd-ssd --labels=cost-center=none,gpuplan-item=gke-flex --flex-start --enable-queued-provisioning --enable-autoscaling --num-nodes=0 --total-max-nodes=1 --location-policy=ANY --reservation-affinity=none --no-enable-autorepair

# --- 10 Feb, 12:00 UTC: Start gke-spot on GCP Spot
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Amount: $1,264.81.
# STARTS A BILL. Adds the nodes to your GKE cluster. They are billed until you delete the node pool. Set CLUSTER, CLUSTER_LOCATION and ZONE first.
# gcloud container node-pools create gpuplan-d23d4b71 --cluster="${CLUSTER:?}" --location="${CLUSTER_LOCATION:?}" --node-locations="${ZONE:?}" --machine-type=a3-highgpu-8g --accelerator=type=nvidia-h100-80gb,count=8 --disk-type=pd-ssd --labels=cost-center=none,gpuplan-item=gke-spot --num-nodes=1 --spot

# --- 10 Feb, 12:00 UTC: Launch plan-endpoint into its training plan
# 1 × p5.48xlarge in us-east-2, 10 Feb to 1 Apr. The launch must name Training plan for plan-endpoint. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Describes the endpoint. Set MODEL_NAME and TRAINING_PLAN_ARN first.
# aws sagemaker create-endpoint-config --region us-east-2 --endpoint-config-name gpuplan-plan-endpoint --production-variants '{"VariantName":"main","ModelName":"'"${MODEL_NAME:?}"'","InstanceType":"ml.p5.48xlarge","InitialInstanceCount":1,"CapacityReservationConfig":{"CapacityReservationPreference":"capacity-reservations-only","MlReservationArn":"'"${TRAINING_PLAN_ARN:?}"'"}}'
# STARTS A BILL. Starts the endpoint on the training plan. It stops serving when the plan ends.
# aws sagemaker create-endpoint --region us-east-2 --endpoint-name gpuplan-plan-endpoint --endpoint-config-name gpuplan-plan-endpoint --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"serving-plan"}]'
# STARTS A BILL. If the training plan was bought for HyperPod, start a cluster on it instead. The subnet must be in the plan's zone. Set ROLE_ARN, LIFECYCLE_URI, LIFECYCLE_SCRIPT, TRAINING_PLAN_ARN, SECURITY_GROUP_ID and SUBNET_ID first.
# aws sagemaker create-cluster --region us-east-2 --cluster-name gpuplan-plan-endpoint --instance-groups '{"InstanceGroupName":"workers","InstanceType":"ml.p5.48xlarge","InstanceCount":1,"ExecutionRole":"'"${ROLE_ARN:?}"'","LifeCycleConfig":{"SourceS3Uri":"'"${LIFECYCLE_URI:?}"'","OnCreate":"'"${LIFECYCLE_SCRIPT:?}"'"},"TrainingPlanArn":"'"${TRAINING_PLAN_ARN:?}"'"}' --vpc-config SecurityGroupIds="${SECURITY_GROUP_ID:?}",Subnets="${SUBNET_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"serving-plan"}]'

# --- 10 Feb, 12:00 UTC: Launch shared-endpoint into its training plan
# 1 × p5.48xlarge in us-east-2, 10 Feb to 1 Apr. The launch must name Training plan of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Describes the endpoint. Set MODEL_NAME and TRAINING_PLAN_ARN first.
# aws sagemaker create-endpoint-config --region us-east-2 --endpoint-config-name gpuplan-shared-endpoint --production-variants '{"VariantName":"main","ModelName":"'"${MODEL_NAME:?}"'","InstanceType":"ml.p5.48xlarge","InitialInstanceCount":1,"CapacityReservationConfig":{"CapacityReservationPreference":"capacity-reservations-only","MlReservationArn":"'"${TRAINING_PLAN_ARN:?}"'"}}'
# STARTS A BILL. Starts the endpoint on the training plan. It stops serving when the plan ends.
# aws sagemaker create-endpoint --region us-east-2 --endpoint-name gpuplan-shared-endpoint --endpoint-config-name gpuplan-shared-endpoint --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"shared-plan"}]'
# STARTS A BILL. If the training plan was bought for HyperPod, start a cluster on it instead. The subnet must be in the plan's zone. Set ROLE_ARN, LIFECYCLE_URI, LIFECYCLE_SCRIPT, TRAINING_PLAN_ARN, SECURITY_GROUP_ID and SUBNET_ID first.
# aws sagemaker create-cluster --region us-east-2 --cluster-name gpuplan-shared-endpoint --instance-groups '{"InstanceGroupName":"workers","InstanceType":"ml.p5.48xlarge","InstanceCount":1,"ExecutionRole":"'"${ROLE_ARN:?}"'","LifeCycleConfig":{"SourceS3Uri":"'"${LIFECYCLE_URI:?}"'","OnCreate":"'"${LIFECYCLE_SCRIPT:?}"'"},"TrainingPlanArn":"'"${TRAINING_PLAN_ARN:?}"'"}' --vpc-config SecurityGroupIds="${SECURITY_GROUP_ID:?}",Subnets="${SUBNET_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"shared-plan"}]'

# --- 10 Feb, 12:00 UTC: Launch shared-job into its training plan
# 1 × p5.48xlarge in us-east-2, 10 Feb to 11 Feb. The launch must name Training plan of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# STARTS A BILL. Starts the training job. It runs until it finishes, or for 28 days. Set ROLE_ARN, IMAGE, OUTPUT_URI, VOLUME_GB and TRAINING_PLAN_ARN first.
# aws sagemaker create-training-job --region us-east-2 --training-job-name gpuplan-shared-job --role-arn "${ROLE_ARN:?}" --algorithm-specification TrainingImage="${IMAGE:?}",TrainingInputMode=File --output-data-config S3OutputPath="${OUTPUT_URI:?}" --resource-config InstanceType=ml.p5.48xlarge,InstanceCount=1,VolumeSizeInGB="${VOLUME_GB:?}",TrainingPlanArn="${TRAINING_PLAN_ARN:?}" --stopping-condition MaxRuntimeInSeconds=2419200 --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"shared-plan"}]'
# STARTS A BILL. If the training plan was bought for HyperPod, start a cluster on it instead. The subnet must be in the plan's zone. Set ROLE_ARN, LIFECYCLE_URI, LIFECYCLE_SCRIPT, TRAINING_PLAN_ARN, SECURITY_GROUP_ID and SUBNET_ID first.
# aws sagemaker create-cluster --region us-east-2 --cluster-name gpuplan-shared-job --instance-groups '{"InstanceGroupName":"workers","InstanceType":"ml.p5.48xlarge","InstanceCount":1,"ExecutionRole":"'"${ROLE_ARN:?}"'","LifeCycleConfig":{"SourceS3Uri":"'"${LIFECYCLE_URI:?}"'","OnCreate":"'"${LIFECYCLE_SCRIPT:?}"'"},"TrainingPlanArn":"'"${TRAINING_PLAN_ARN:?}"'"}' --vpc-config SecurityGroupIds="${SECURITY_GROUP_ID:?}",Subnets="${SUBNET_ID:?}" --tags '[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"shared-plan"}]'

# --- 10 Feb, 12:00 UTC: Launch vertex-calendar into its GCP calendar reservation
# 2 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. The launch must name GCP calendar reservation of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Lets Vertex AI use the reservation, which must have started. Vertex AI's service account also needs the Compute Viewer role. Set ZONE first.
# gcloud compute reservations update gpuplan-calendar --zone="${ZONE:?}" --reservation-sharing-policy=ALLOW_ALL
# STARTS A BILL. Starts the Vertex AI job. It runs until it finishes, or for 168 h. Set PROJECT, ZONE and IMAGE first.
# config='{"workerPoolSpecs":[{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8,"reservationAffinity":{"reservationAffinityType":"SPECIFIC_RESERVATION","key":"compute.googleapis.com/reservation-name","values":["projects/'"${PROJECT:?}"'/zones/'"${ZONE:?}"'/reservations/gpuplan-calendar"]}},"replicaCount":1,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}},{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8,"reservationAffinity":{"reservationAffinityType":"SPECIFIC_RESERVATION","key":"compute.googleapis.com/reservation-name","values":["projects/'"${PROJECT:?}"'/zones/'"${ZONE:?}"'/reservations/gpuplan-calendar"]}},"replicaCount":1,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}}],"scheduling":{"strategy":"STANDARD","timeout":"604800s"}}' && printf '%s' "$config" | gcloud ai custom-jobs create --region=us-central1 --display-name=gpuplan-vertex-calendar --labels=cost-center=none,gpuplan-item=calendar --config=-

# --- 10 Feb, 12:00 UTC: Launch vertex-endpoint into its GCP reservation
# 2 × a3-highgpu-8g in us-central1, 10 Feb to 1 Apr. The launch must name GCP reservation of 10 Feb. Otherwise it is billed on top, while the reservation stands idle.
# CHANGES YOUR ACCOUNT. Lets Vertex AI use the reservation, which must have started. Vertex AI's service account also needs the Compute Viewer role.
# gcloud compute reservations update gpuplan-gcp-held --zone=us-central1-a --reservation-sharing-policy=ALLOW_ALL
# CHANGES YOUR ACCOUNT. Makes an empty endpoint.
# gcloud ai endpoints create --region=us-central1 --endpoint-id=gpuplan-vertex-endpoint --display-name=gpuplan-vertex-endpoint --labels=cost-center=none,gpuplan-item=gcp-held
# STARTS A BILL. Deploys the model, which is billed until you undeploy it. Set MODEL_ID and PROJECT first.
# gcloud ai endpoints deploy-model gpuplan-vertex-endpoint --region=us-central1 --model="${MODEL_ID:?}" --display-name=gpuplan-vertex-endpoint --machine-type=a3-highgpu-8g --accelerator=type=nvidia-h100-80gb,count=8 --min-replica-count=2 --max-replica-count=2 --traffic-split=0=100 --reservation-affinity=reservation-affinity-type=specific-reservation,key=compute.googleapis.com/reservation-name,values=projects/"${PROJECT:?}"/zones/us-central1-a/reservations/gpuplan-gcp-held

# --- 10 Feb, 12:00 UTC: Start vertex-flex on GCP Flex-start
# 4 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Starts when GPUs come free. Google publishes no waiting times. It needs the Flex-start setting on the Vertex AI job. Amount: $3,678.72.
# STARTS A BILL. Queues the Vertex AI job. It runs until it finishes, or for 30 h. Set IMAGE first.
# config='{"workerPoolSpecs":[{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8},"replicaCount":1,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}},{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8},"replicaCount":3,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}}],"scheduling":{"strategy":"FLEX_START","timeout":"108000s","maxWaitDuration":"0s"}}' && printf '%s' "$config" | gcloud ai custom-jobs create --region=us-central1 --display-name=gpuplan-vertex-flex --labels=cost-center=none,gpuplan-item=vertex-flex --config=-

# --- 10 Feb, 12:00 UTC: Start vertex-long on GCP On demand
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 20 Feb. Nothing is held for it. Amount: $21,237.60.
# STARTS A BILL. Starts the Vertex AI job. It runs until it finishes, or for 480 h. Set IMAGE first.
# config='{"workerPoolSpecs":[{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8},"replicaCount":1,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}}],"scheduling":{"strategy":"STANDARD","timeout":"1728000s"}}' && printf '%s' "$config" | gcloud ai custom-jobs create --region=us-central1 --display-name=gpuplan-vertex-long --labels=cost-center=none,gpuplan-item=vertex-long --config=-

# --- 10 Feb, 12:00 UTC: Start vertex-spot on GCP Spot
# 1 × a3-highgpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Amount: $1,264.81.
# STARTS A BILL. Starts the Vertex AI job. It runs until it finishes, or for 168 h. Set IMAGE first.
# config='{"workerPoolSpecs":[{"machineSpec":{"machineType":"a3-highgpu-8g","acceleratorType":"NVIDIA_H100_80GB","acceleratorCount":8},"replicaCount":1,"diskSpec":{"bootDiskType":"pd-ssd","bootDiskSizeGb":100},"containerSpec":{"imageUri":"'"${IMAGE:?}"'"}}],"scheduling":{"strategy":"SPOT","timeout":"604800s"}}' && printf '%s' "$config" | gcloud ai custom-jobs create --region=us-central1 --display-name=gpuplan-vertex-spot --labels=cost-center=none,gpuplan-item=vertex-spot --config=-

# --- 10 Feb, 12:00 UTC: Start vm-h200 on GCP Flex-start
# 1 × a3-ultragpu-8g in us-central1, 10 Feb to 11 Feb. Nothing is held for it. Starts when GPUs come free. Google publishes no waiting times. It needs a resize request on a Compute Engine managed instance group, so that all nodes start together. Amount: $1,017.60.
# CHANGES YOUR ACCOUNT. Describes the VMs. Set IMAGE_PROJECT and IMAGE_FAMILY first.
# gcloud compute instance-templates create gpuplan-vm-h200 --machine-type=a3-ultragpu-8g --image-project="${IMAGE_PROJECT:?}" --image-family="${IMAGE_FAMILY:?}" --boot-disk-type=hyperdisk-balanced --maintenance-policy=TERMINATE --labels=cost-center=none,gpuplan-item=vm-h200 --provisioning-model=FLEX_START --max-run-duration=86400s --instance-termination-action=DELETE --reservation-affinity=none
# CHANGES YOUR ACCOUNT. Makes an empty group for them. Set ZONE first.
# gcloud compute instance-groups managed create gpuplan-vm-h200 --template=gpuplan-vm-h200 --size=0 --zone="${ZONE:?}" --default-action-on-vm-failure=do-nothing
# STARTS A BILL. Queues for all the VMs at once. They are billed once they start, and deleted after 24 h. Set ZONE first.
# gcloud compute instance-groups managed resize-requests create gpuplan-vm-h200 --resize-request=gpuplan-vm-h200 --resize-by=1 --requested-run-duration=86400s --zone="${ZONE:?}"

# --- 10 Feb, 12:00 UTC: Launch vm-lent into its AWS capacity reservation
# 1 × p5.48xlarge in us-east-2, 10 Feb to 11 Feb. The launch must name AWS capacity reservation for vm-lent. Otherwise it is billed on top, while the reservation stands idle. Its owner can take the machines back at short notice.
# STARTS A BILL. Starts the instances in the reservation. Disks and licences are billed on top. Set IMAGE_ID and SUBNET_ID first.
# aws ec2 run-instances --region us-east-2 --image-id "${IMAGE_ID:?}" --subnet-id "${SUBNET_ID:?}" --instance-type p5.48xlarge --count 1 --instance-market-options MarketType=interruptible-capacity-reservation --capacity-reservation-specification CapacityReservationTarget={CapacityReservationId=cr-1} --tag-specifications '[{"ResourceType":"instance","Tags":[{"Key":"cost-center","Value":"none"},{"Key":"gpuplan-item","Value":"lent"}]}]'

# --- 11 Feb, 23:30 UTC: Last moment to checkpoint on GCP calendar reservation of 10 Feb
# Its machines are shut down from 12 Feb, 00:00 UTC; half an hour is assumed for a checkpoint. It cannot be extended.

# --- 12 Feb, 00:00 UTC: Release Azure capacity reservation for aks-held
# Azure Capacity reservation: 1 × Standard_NC24ads_A100_v4 in eastus, 10 Feb to 12 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Deletes the reservation. Detach its VMs first. Set RESOURCE_GROUP first.
# az capacity reservation delete -c gpuplan-azure-held -n gpuplan-azure-held -g "${RESOURCE_GROUP:?}"

# --- 12 Feb, 00:00 UTC: Release GCP reservation of 10 Feb
# GCP Reservation: 3 × a3-highgpu-8g in us-central1, 10 Feb to 12 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Deletes the reservation. Delete its VMs first.
# gcloud compute reservations delete gpuplan-gcp-held --zone=us-central1-a

# --- 12 Feb, 00:00 UTC: Release AWS capacity reservation for vm-lent
# AWS Capacity reservation: 1 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Takes the lent instances back and terminates what runs on them, which is the owner's to do. Set SOURCE_RESERVATION_ID first.
# aws ec2 update-interruptible-capacity-reservation-allocation --region us-east-2 --capacity-reservation-id "${SOURCE_RESERVATION_ID:?}" --target-instance-count 0

# --- 12 Feb, 00:00 UTC: Release AWS capacity reservation of 10 Feb
# AWS Capacity reservation: 1 × p5.48xlarge in us-east-2, 10 Feb to 12 Feb. The plan stops paying for it then. It is billed, used or not, for as long as it exists. Machines that still run on it are billed after that too.
# GIVES UP CAPACITY. Takes the lent instances back and terminates what runs on them, which is the owner's to do. Set SOURCE_RESERVATION_ID first.
# aws ec2 update-interruptible-capacity-reservation-allocation --region us-east-2 --capacity-reservation-id "${SOURCE_RESERVATION_ID:?}" --target-instance-count 0

# --- 12 Feb, 10:00 UTC: Last moment to checkpoint or extend AWS block for eks-ultra
# Its machines are shut down from 12 Feb, 10:30 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 12 Feb, 10:30 UTC, if there is capacity.
# Lists the extensions on offer.
aws ec2 describe-capacity-block-extension-offerings --region us-east-1 --capacity-reservation-id cr-3 --capacity-block-extension-duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-1 --capacity-reservation-id cr-3 --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 12 Feb, 10:30 UTC: Last moment to checkpoint or extend AWS block for eks-block
# Its machines are shut down from 12 Feb, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 12 Feb, 10:30 UTC, if there is capacity.
# Lists the extensions on offer. Set RESERVATION_ID first.
aws ec2 describe-capacity-block-extension-offerings --region us-east-2 --capacity-reservation-id "${RESERVATION_ID:?}" --capacity-block-extension-duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set RESERVATION_ID and OFFERING_ID first.
# aws ec2 purchase-capacity-block-extension --region us-east-2 --capacity-reservation-id "${RESERVATION_ID:?}" --capacity-block-extension-offering-id "${OFFERING_ID:?}"

# --- 12 Feb, 10:30 UTC: Last moment to checkpoint or extend Training plan for plan-endpoint
# Its machines are shut down from 12 Feb, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 12 Feb, 10:30 UTC, if there is capacity.
# Lists the extensions on offer. Set TRAINING_PLAN_ARN first.
aws sagemaker search-training-plan-offerings --region us-east-2 --training-plan-arn "${TRAINING_PLAN_ARN:?}" --duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws sagemaker extend-training-plan --region us-east-2 --training-plan-extension-offering-id "${OFFERING_ID:?}"

# --- 12 Feb, 10:30 UTC: Last moment to checkpoint or extend Training plan of 10 Feb
# Its machines are shut down from 12 Feb, 11:00 UTC; half an hour is assumed for a checkpoint. An extension can be bought until 12 Feb, 10:30 UTC, if there is capacity.
# Lists the extensions on offer. Set TRAINING_PLAN_ARN first.
aws sagemaker search-training-plan-offerings --region us-east-2 --training-plan-arn "${TRAINING_PLAN_ARN:?}" --duration-hours 24 --output json
# STARTS A BILL. Buys the extension, which cannot be cancelled. Set OFFERING_ID first.
# aws sagemaker extend-training-plan --region us-east-2 --training-plan-extension-offering-id "${OFFERING_ID:?}"
