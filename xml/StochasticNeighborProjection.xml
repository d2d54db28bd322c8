<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="StochasticNeighborProjection" label="Stochastic Neighbor Projection"
        class="vtkStochasticNeighborProjection"
        base_proxygroup="internal_filters" base_proxyname="EmbeddingFilter">
      <Documentation short_help="Learn a projection that keeps clusters and classes together."
          long_help="Learns a linear or kernel projection that keeps neighbors, and classes, together.">
        The tool for classes and clusters, where distances need not keep their true scale. Labels
        make the projection discriminative. The Embedding table holds the learned projection, which
        Manifold Map applies to new samples. The array Cluster numbers the groups that were found.
        Apply shows the result and Play shows the learning.
      </Documentation>

      <IntVectorProperty name="OutputDimension" label="Output Dimension" command="SetOutputDimension"
          override="1" number_of_elements="1" default_values="2">
        <IntRangeDomain name="range" min="0" max="24"/>
        <Documentation>
          The number of coordinates in the result: 2 or 3 to look at. With MSNP or the Gaussian
          kernel, about 10 recognizes new samples better. 0 uses the estimated dimension.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="Labels" label="Labels" command="SetLabels"
          number_of_elements="1" default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="any_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>
          A column or point array of numbers or text with the class of each sample. Classes are
          drawn apart, even random ones, so compare RecognitionRate with ChanceRate in the field data.
          A sample whose label is missing counts as unlabeled.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Method" label="Method" command="SetMethod"
          number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="0" text="MSNP"/>
          <Entry value="1" text="KMSNP1"/>
          <Entry value="2" text="KMSNP2"/>
        </EnumerationDomain>
        <Documentation>
          MSNP is a linear map. KMSNP1 and KMSNP2 are kernel maps; KMSNP1 is the smoother one, and
          KMSNP2 follows finer detail.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Perplexity" label="Perplexity" command="SetPerplexity"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The effective number of neighbors that each sample tries to keep. 0 chooses it from the
          data.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Regularization" label="Regularization" command="SetRegularization"
          number_of_elements="1" default_values="1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Multiplies the penalty on a rough map. Less separates the fitted samples more sharply, and
          places new ones less reliably. The local kernel has none.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="NumberOfLandmarks" label="Number Of Landmarks"
          command="SetNumberOfLandmarks" number_of_elements="1" default_values="3000"
          panel_visibility="advanced">
        <IntRangeDomain name="range" min="2" max="10000"/>
        <Documentation>
          The map is learned on at most this many samples, and the others are projected. The time to
          learn grows with its square. The local kernel learns on all samples.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Kernel" label="Kernel" command="SetKernel"
          number_of_elements="1" default_values="4" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Linear"/>
          <Entry value="1" text="Polynomial"/>
          <Entry value="2" text="Gaussian"/>
          <Entry value="3" text="Local"/>
          <Entry value="4" text="Automatic"/>
        </EnumerationDomain>
        <Documentation>
          How KMSNP1 and KMSNP2 compare two samples. Local learns on all samples and keeps the most
          neighbors; the others give a smooth map, learned on landmarks. Automatic is Local. It is
          Gaussian with KMSNP1, when Kernel Width, Regularization or Number Of Landmarks is changed,
          or when that recognizes held-out labels clearly better.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="KernelWidth" label="Kernel Width" command="SetKernelWidth"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The length scale of the Gaussian or polynomial kernel, in the units of the distances. 0
          chooses it from the data.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Degree" label="Degree" command="SetDegree"
          number_of_elements="1" default_values="2" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1" max="10"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Kernel"
              value="1"/>
        </Hints>
        <Documentation>The degree of the polynomial kernel.</Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Kernel" panel_visibility="advanced">
        <Property name="Kernel"/>
        <Property name="KernelWidth"/>
        <Property name="Degree"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Method"
              value="0" inverse="1"/>
        </Hints>
      </PropertyGroup>

      <Hints>
        <View type="RenderView" port="0"/>
        <PipelineIcon name="GEOMETRY" port="0"/>
        <View type="SpreadSheetView" port="1"/>
        <View type="XYChartView" port="2"/>
        <Representation view="XYChartView" type="EmbeddingHistoryRepresentation" port="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
